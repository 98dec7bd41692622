# After gianlucam76/k8s-cleaner#77. Discovery reports a misspelt kind as failing, and then nothing is free.
policy: {custom_resources: [{group: example.com, kind: Databse, paths: .spec.claim}]}
unreadable: [databses.example.com]
want:
- data is unknown
objects:
- {kind: PersistentVolumeClaim, metadata: {name: data}}
