# Generated from deploy/chart by `make generate`.
