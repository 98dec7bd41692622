# After strimzi/strimzi-kafka-operator#7093: no owner and no StatefulSet.
want:
- kafka-0 is held as keep_marker by strimzi.io/delete-claim
- kafka-1 is free
objects:
- {kind: PersistentVolumeClaim, metadata: {name: kafka-0, annotations: {strimzi.io/delete-claim: "false"}}}
- {kind: PersistentVolumeClaim, metadata: {name: kafka-1, annotations: {strimzi.io/delete-claim: "true"}}}
