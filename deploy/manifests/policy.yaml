# docs/policy.md lists the keys. Grant list and watch yourself for any kind that you add to custom_resources.
retention: 30d

# The default mode, strict, never finishes a window on a managed control plane, which can restart
# weekly. There, use the line below. Its price: a Pod that comes and goes within a gap of up to
# five minutes is missed, unless the controller noticed it.
# continuity: {mode: witnessed, tolerance: 5m}
