# For a control plane that restarts more often than the retention: EKS, GKE, AKS and the like.
#
# The price: the clock rests on the exporter's own watches, and a gap in them of up to five minutes
# is forgiven. A Pod that comes and goes within one is missed, unless the controller noticed it.
policy:
  continuity:
    mode: witnessed
    tolerance: 5m
