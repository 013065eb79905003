apiVersion: v1
items:
- apiVersion: v1
  kind: Service
  metadata:
    name: api
    namespace: shop
  spec:
    ports:
    - port: 80
    selector:
      app: api-v2
    type: ClusterIP
kind: List
metadata:
  resourceVersion: ""
