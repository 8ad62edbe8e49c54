# Three servers that act as one. This file has not been applied to a cluster yet: see docs/server.md.
#
# A headless service gives each pod a name of its own. Clients take all three, as a load
# balancer would scatter an episode's calls:
#   wildgym-0.wildgym:7450,wildgym-1.wildgym:7450,wildgym-2.wildgym:7450
apiVersion: v1
kind: Service
metadata:
  name: wildgym
spec:
  clusterIP: None
  # A draining server must stay reachable, so that its episodes can finish.
  publishNotReadyAddresses: true
  selector: {app: wildgym}
  ports:
    - {name: grpc, port: 7450}
    - {name: metrics, port: 7451}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: wildgym
spec:
  serviceName: wildgym
  replicas: 3
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app: wildgym}
  template:
    metadata:
      labels: {app: wildgym}
    spec:
      terminationGracePeriodSeconds: 30 # a drain takes at most 27
      automountServiceAccountToken: false
      # Otherwise Kubernetes sets variables such as WILDGYM_PORT, which share the prefix of the server's own.
      enableServiceLinks: false
      containers:
        - name: wildgym
          image: wildgym:latest # replace it with the name under which you pushed the image
          args: [serve, --metrics-listen=0.0.0.0:7451, --log-json]
          env:
            - name: WILDGYM_TOKEN
              valueFrom:
                secretKeyRef: {name: wildgym, key: token}
          ports:
            - {name: grpc, containerPort: 7450}
            - {name: metrics, containerPort: 7451}
          # Health needs no token. It turns to NOT_SERVING during a drain, so liveness does not use it.
          readinessProbe:
            grpc: {port: 7450}
          livenessProbe:
            tcpSocket: {port: 7450}
            initialDelaySeconds: 30
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: wildgym
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: wildgym}
