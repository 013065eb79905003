# Manifests that are rejected, whether kubectl, Helm or a controller sent them.
apiVersion: kubewake/v1
kind: Knowledge
causes:
  - id: manifest-yaml-syntax
    match:
      - "error converting YAML to JSON: yaml: line <line#>: <_>"
      - "error converting YAML to JSON"
      - "MalformedYAMLError: yaml: line <line#>: <_>"
    title: the file is not valid YAML[ near line {line}]
    means: Mostly a line is indented wrongly, or has a tab or an unquoted colon or brace. The line number counts within one document, and for Helm after rendering.
    next: Look at that line and the one before it. For a chart, read the output of helm template --debug and check indent and nindent.
    alone: always
    origin: kubernetes-sigs/yaml yaml.go; kubernetes-sigs/kustomize kyaml/yaml/rnode.go
    hits:
      - "error: error parsing web.yaml: error converting YAML to JSON: yaml: line 14: did not find expected key"
      - "YAML parse error on api/templates/job.yaml: error converting YAML to JSON: yaml: mapping values are not allowed in this context"
      - "MalformedYAMLError: yaml: line 7: could not find expected ':' in File: web.yaml"
    near_misses:
      - "converting YAML to JSON for web.yaml"

  - id: manifest-unknown-field
    match:
      - 'strict decoding error: unknown field "<field>"'
      - 'ValidationError(<_>): unknown field "<field>" in'
      - "<field>: field not declared in schema"
      - "found invalid field <field> for <_>"
    title: the manifest has a field {field} that does not belong there
    means: It is misspelt, indented to the wrong level, or newer than the cluster or the installed CRD.
    next: Look up where {field} belongs with kubectl explain, and move or rename it. For a custom resource, upgrade the CRD, which Helm does not do.
    alone: always
    origin: kubernetes/apimachinery pkg/runtime/error.go; kubernetes/kube-openapi pkg/util/proto/validation/errors.go; kubernetes-sigs/structured-merge-diff typed/validate.go
    hits:
      - 'Deployment in version "v1" cannot be handled as a Deployment: strict decoding error: unknown field "spec.template.spec.container"'
      - 'error validating data: ValidationError(Deployment.spec): unknown field "containers" in io.k8s.api.apps.v1.DeploymentSpec'
      - "failed to create typed patch object: .spec.replica: field not declared in schema"
      - "error validating data: found invalid field imagePullPolicy for v1.PodSpec"
    near_misses:
      - 'Warning: unknown field "spec.replica"'

  - id: manifest-wrong-type
    match:
      - "cannot be handled as a <_>: json: cannot unmarshal <given> into Go struct field <field> of type"
      - 'ValidationError(<field>): invalid type for <_>: got "<given>", expected'
      - "cannot be handled as a <_*>ReadString: expects"
      - "cannot convert int64 to string"
    title: a field of the manifest[, {field},] has a value of the wrong type[ ({given})]
    means: YAML takes unquoted digits, true and yes for numbers and booleans. A missing or extra dash turns a list into a map, or the other way round.
    next: Quote the values of env, labels and annotations, leave ports and replicas unquoted, and check the dashes.
    alone: always
    origin: kubernetes/apiserver pkg/endpoints/handlers/rest.go; kubernetes/kube-openapi pkg/util/proto/validation/errors.go
    hits:
      - 'Deployment in version "v1" cannot be handled as a Deployment: json: cannot unmarshal number into Go struct field EnvVar.spec.template.spec.containers.env.value of type string'
      - 'ValidationError(Deployment.spec.template.spec.containers): invalid type for io.k8s.api.core.v1.PodSpec.containers: got "map", expected "array"'
      - 'Deployment in version "v1" cannot be handled as a Deployment: v1.EnvVar.Value: ReadString: expects " or n, but found 8'
      - "unrecognized type: cannot convert int64 to string"
    near_misses:
      - "json: cannot unmarshal number into Go struct field Order.id of type string"

  - id: manifest-field-missing
    match:
      - 'ValidationError(<_>): missing required field "<field>"'
      - '" is invalid: <field>: Required value'
      - '" is invalid: [<field>: Required value'
      - "error validating data: [apiVersion not set"
      - "error validating data: apiVersion not set"
    unless:
      - "is invalid: status.<_>"
      - "is invalid: [status.<_>"
    title: the manifest lacks a required field[, {field}]
    means: It is left out or indented wrongly, or a stray dash began a new list item halfway through one.
    next: Add the field, and check the dashes and indentation around it. If apiVersion or kind is missing, see whether the file is a manifest at all.
    origin: kubernetes/apimachinery pkg/util/validation/field/errors.go; kubernetes/kubectl pkg/validation/schema.go
    hits:
      - 'ValidationError(Deployment.spec): missing required field "selector" in io.k8s.api.apps.v1.DeploymentSpec'
      - 'The Deployment "api" is invalid: spec.template.spec.containers[1].image: Required value'
      - 'Deployment.apps "api" is invalid: [spec.selector: Required value, spec.template.spec.containers: Required value]'
      - "error validating data: [apiVersion not set, kind not set]"
      - "error validating data: apiVersion not set"
    near_misses:
      - "Required value for replicas is 3"

  - id: manifest-immutable-field
    match:
      - "is invalid: <field>: Invalid value: <_*>field is immutable"
      - "updates to statefulset spec for fields other than"
      - "pod updates may not change fields other than"
      - "spec is immutable after creation"
      - "field is immutable"
    title: the update changes a field[, {field},] that is fixed once the object exists
    means: Selectors, a Job's template, a Service's cluster IP, a StatefulSet's claim templates and most of a pod or claim cannot be changed.
    next: Put the field back, or delete the object and create it again. --cascade=orphan keeps a workload's pods running meanwhile; deleting a claim can delete its data.
    alone: always
    origin: kubernetes/apimachinery pkg/api/validation/objectmeta.go; kubernetes/kubernetes pkg/apis/apps/validation/validation.go; kubernetes/kubernetes pkg/apis/core/validation/validation.go
    hits:
      - 'The Deployment "api" is invalid: spec.selector: Invalid value: v1.LabelSelector{MatchLabels:map[string]string{"app":"api"}}: field is immutable'
      - 'StatefulSet.apps "db" is invalid: spec: Forbidden: updates to statefulset spec for fields other than ''replicas'', ''template'', and ''updateStrategy'' are forbidden'
      - 'The Pod "api" is invalid: spec: Forbidden: pod updates may not change fields other than `spec.containers[*].image`'
      - 'PersistentVolumeClaim "data" is invalid: spec: Forbidden: spec is immutable after creation except resources.requests for bound claims'
      - "data: Forbidden: field is immutable when `immutable` is set"
    near_misses:
      - "immutable: true"

  - id: manifest-selector-mismatch
    match:
      - "`selector` does not match template `labels`"
    title: the workload's selector does not fit the labels of its own pods
    means: Every label in spec.selector must also be in the pod template.
    next: Make spec.template.metadata.labels include all of spec.selector.matchLabels.
    alone: always
    origin: kubernetes/kubernetes pkg/apis/apps/validation/validation.go
    hits:
      - 'The Deployment "api" is invalid: spec.template.metadata.labels: Invalid value: map[string]string{"app":"web"}: `selector` does not match template `labels`'
    near_misses:
      - "selector matches template labels"

  - id: manifest-bad-name
    match:
      - 'Invalid value: "<value>": a lowercase RFC 1123'
      - 'Invalid value: "<value>": a DNS-<_#> <_> must consist of'
      - 'Invalid value: "<value>": must be no more than <_#> characters'
      - 'Invalid value: "<value>": a valid label must be an empty string'
    title: '"{value}" is not allowed as a name or label'
    means: Names take lower-case letters, digits and hyphens. Labels and most names end at 63 characters, and port names at 15.
    next: Change or shorten it. In a chart, pass it through lower and trunc 63.
    alone: always
    origin: kubernetes/apimachinery pkg/util/validation/validation.go
    hits:
      - 'metadata.name: Invalid value: "My_Api": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters'
      - 'metadata.name: Invalid value: "1api": a DNS-1035 label must consist of lower case alphanumeric characters'
      - 'ports[0].name: Invalid value: "metrics-exporter-http": must be no more than 15 characters'
      - 'metadata.labels: Invalid value: "1.2+4": a valid label must be an empty string or consist of alphanumeric characters'
    near_misses:
      - "a DNS label is recommended: [must be no more than 63 characters]"

  - id: manifest-bad-resources
    match:
      - "quantities must match the regular expression"
      - "must be less than or equal to cpu limit"
      - "must be less than or equal to memory limit"
    title: a resource request or limit is malformed, or the request is above the limit
    means: Amounts are written as 500m, 256Mi or 1Gi, never with a blank or as MB. A LimitRange can add a default limit that is under the request.
    next: Correct the amount under resources, and set a limit at least as high as the request.
    command: [kubectl, get, limitranges, -n, "{namespace}"]
    alone: always
    origin: kubernetes/apimachinery pkg/api/resource/quantity.go; kubernetes/kubernetes pkg/apis/core/validation/validation.go
    hits:
      - "cannot be handled as a Deployment: quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'"
      - 'resources.requests: Invalid value: "2": must be less than or equal to cpu limit of 500m'
      - 'resources.requests: Invalid value: "2Gi": must be less than or equal to memory limit'
    near_misses:
      - "cpu limit of 500m"

  - id: manifest-volume-undefined
    match:
      - '<_>.volumeMounts[<_#>].name: Not found: "<volume>"'
    title: a container mounts the volume {volume}, which the pod does not define
    means: Each volumeMount must have the name of an entry under the pod's volumes.
    next: Add {volume} to spec.volumes or correct the name. If it is there, fix the other error about it in the same message.
    alone: always
    origin: kubernetes/kubernetes pkg/apis/core/validation/validation.go
    hits:
      - 'Deployment.apps "api" is invalid: spec.template.spec.containers[0].volumeMounts[0].name: Not found: "config"'
    near_misses:
      - 'volumeMounts[0].name: "config"'

  - id: manifest-secret-not-base64
    match:
      - "cannot be handled as a Secret: <_*>illegal base64 data"
    title: a value under the Secret's data is not base64
    means: Values under data must be encoded, on one line.
    next: Put plain text under stringData, or encode it with base64 -w0 (b64enc in a chart).
    alone: always
    origin: kubernetes/apiserver pkg/endpoints/handlers/rest.go
    hits:
      - 'Secret in version "v1" cannot be handled as a Secret: illegal base64 data at input byte 4'
    near_misses:
      - "token rejected: illegal base64 data at input byte 4"

  - id: manifest-annotation-too-long
    match:
      - "metadata.annotations: Too long"
    title: the object is too large for the annotation that kubectl apply keeps
    means: A client-side apply stores a copy of the whole object in an annotation, and annotations end at 256 KiB. Large CRDs and ConfigMaps go over.
    next: Use kubectl apply --server-side, or the sync option ServerSideApply=true in Argo CD.
    alone: always
    origin: kubernetes/apimachinery pkg/api/validation/objectmeta.go
    hits:
      - 'The CustomResourceDefinition "widgets.toys.example.com" is invalid: metadata.annotations: Too long: must have at most 262144 bytes'
    near_misses:
      - "metadata.annotations: {}"

  - id: manifest-too-large
    match:
      - "etcdserver: request is too large"
      - "Request entity too large: limit is"
      - "Too long: must have at most 1048576 bytes"
      - "Too long: may not be more than 1048576 bytes"
    title: the object is larger than Kubernetes stores
    means: A Secret or ConfigMap ends at 1 MiB and any object at about 1.5 MiB. Helm keeps a whole release, with every file in the chart's folder, in one Secret.
    next: Move large data to a volume or an image. For a chart, list stray files in .helmignore.
    alone: always
    origin: etcd-io/etcd api/v3rpc/rpctypes/error.go; kubernetes/apimachinery pkg/api/errors/errors.go; kubernetes/apimachinery pkg/util/validation/field/errors.go
    hits:
      - "Error from server: etcdserver: request is too large"
      - "create: failed to create: Request entity too large: limit is 3145728"
      - 'Secret "sh.helm.release.v1.api.v1" is invalid: data: Too long: must have at most 1048576 bytes'
      - 'ConfigMap "maps" is invalid: []: Too long: may not be more than 1048576 bytes'
    near_misses:
      - "413 Request Entity Too Large"

  - id: manifest-node-port-unusable
    match:
      - "Invalid value: <port#>: provided port is already allocated"
      - "Invalid value: <port#>: provided port is not in the valid range"
    title: node port {port} is taken or outside the allowed range
    means: A node port belongs to one Service in the whole cluster, and lies between 30000 and 32767 by default.
    next: Leave nodePort out so that one is chosen, or take a free one in the range.
    command: [kubectl, get, services, -A]
    alone: always
    origin: kubernetes/kubernetes pkg/registry/core/service/portallocator/allocator.go
    hits:
      - 'The Service "web" is invalid: spec.ports[0].nodePort: Invalid value: 30080: provided port is already allocated'
      - "spec.ports[0].nodePort: Invalid value: 80: provided port is not in the valid range. The range of valid ports is 30000-32767"
    near_misses:
      - "nodePort: 30080"
      - "provided IP is already allocated"

  - id: manifest-field-conflict
    match:
      - 'Apply failed with <_#> conflict<_*> with "<manager>"'
    title: "{manager} owns a field that this apply would change"
    means: With server-side apply every field has a manager, and another one's value is not overwritten unasked.
    next: Leave the field out if {manager} should keep it, or take it over with --force-conflicts.
    origin: kubernetes/apimachinery pkg/util/managedfields/internal/conflict.go
    hits:
      - 'error: Apply failed with 1 conflict: conflict with "kube-controller-manager" using apps/v1: .spec.replicas'
    near_misses:
      - "deployment.apps/api serverside-applied"

  - id: manifest-stale-resource-version
    match:
      - "Error from server (Conflict): <_*>the object has been modified"
      - "UPGRADE FAILED: <_*>the object has been modified"
    title: the change was made against an older version of the object
    means: The manifest was exported from the cluster and still has its resourceVersion, or a controller wrote to the object at the same moment.
    next: Remove resourceVersion, uid and status from the manifest, and run the command again.
    alone: always
    origin: kubernetes/apiserver pkg/registry/generic/registry/store.go
    hits:
      - 'Error from server (Conflict): Operation cannot be fulfilled on deployments.apps "api": the object has been modified; please apply your changes to the latest version and try again'
      - 'Error: UPGRADE FAILED: cannot patch "api" with kind Deployment: Operation cannot be fulfilled on deployments.apps "api": the object has been modified'
    near_misses:
      - 'Reconciler error: Operation cannot be fulfilled on deployments.apps "api": the object has been modified'

  - id: manifest-invalid-value
    match:
      - '"<object>" is invalid: <field>: Invalid value'
      - '"<object>" is invalid: <field>: Unsupported value'
      - '"<object>" is invalid: <field>: Duplicate value'
      - '"<object>" is invalid: [<field>: Invalid value'
      - '"<object>" is invalid: <field>: Forbidden'
      - '"<object>" is invalid: [<field>: Unsupported value'
    unless:
      - "is invalid: status.<_>"
      - "is invalid: [status.<_>"
    rank: vague
    title: the API server rejects the value of {field} in {object}
    means: The object was not stored. The rest of the message gives the rule that the value breaks.
    next: Correct {field}; kubectl explain says what it takes, and upper and lower case matter.
    origin: kubernetes/apimachinery pkg/util/validation/field/errors.go
    hits:
      - 'The Service "web" is invalid: spec.ports[0].port: Invalid value: 0: must be between 1 and 65535, inclusive'
      - 'The Service "web" is invalid: spec.type: Unsupported value: "Nodeport"'
      - 'The Service "web" is invalid: spec.ports[1].name: Duplicate value: "http"'
      - 'The Service "web" is invalid: [spec.ports[0].port: Invalid value: 0, spec.ports[0].targetPort: Invalid value: 0]'
      - 'Service "till" is invalid: spec.ports[0].nodePort: Forbidden: may not be used when `type` is ''ClusterIP'''
      - 'Job.batch "till" is invalid: [spec.template.spec.restartPolicy: Unsupported value: "Always"]'
    near_misses:
      - 'The token "abc" is invalid: expired'

  - id: namespace-deletion-blocked
    match:
      - "Some content in the namespace has finalizers remaining: <finalizer> in"
    title: the namespace waits for objects with the finalizer {finalizer}
    means: The controller that should clean up and remove it is gone or failing, often because it was uninstalled first.
    next: Bring that controller back. If it is gone for good, clean up what it managed by hand and remove {finalizer} from those objects, not from the namespace.
    origin: kubernetes/kubernetes pkg/controller/namespace/deletion/status_condition_utils.go
    hits:
      - "Some content in the namespace has finalizers remaining: toys.example.com/cleanup in 2 resource instances"
    near_misses:
      - "All content-preserving finalizers finished"

  - id: manifest-not-an-object
    match:
      - "Object 'Kind' is missing in"
      - "no objects passed to <_>"
      - "error validating data: kind not set"
      - "error validating data: invalid object to validate"
      - "couldn't get version/kind; json parse error"
    title: the file holds no Kubernetes object
    means: It is a values file, a template or a web page, or the command before the pipe printed nothing.
    next: Check that each document has apiVersion and kind at its top level. For a link, use the raw file's address.
    alone: always
    origin: kubernetes/apimachinery pkg/runtime/error.go; kubernetes/kubectl pkg/cmd/apply/apply.go
    hits:
      - 'error: unable to decode "till.yaml": Object ''Kind'' is missing in ''{"replicas":2}'''
      - "error: no objects passed to apply"
      - "error validating data: kind not set"
      - "error validating data: invalid object to validate"
      - "couldn't get version/kind; json parse error"
    near_misses:
      - "kind: Deployment"

  - id: manifest-namespace-differs
    match:
      - 'does not match the namespace "<_>". You must pass'
      - "the namespace of the provided object does not match the namespace sent on the request"
      - "an empty namespace may not be set <_>"
    title: the object's namespace is missing, or is not the one in the request
    means: metadata.namespace and the namespace of the command or call must agree.
    next: Leave out -n or make the two the same. In code, set the namespace on the object.
    alone: always
    origin: kubernetes/cli-runtime pkg/resource/visitor.go; kubernetes/client-go rest/request.go
    hits:
      - 'the namespace from the provided object "shop" does not match the namespace "bank". You must pass ''--namespace=shop'' to perform this operation.'
      - "the namespace of the provided object does not match the namespace sent on the request"
      - "an empty namespace may not be set during creation"
    near_misses:
      - "namespace/shop created"

  - id: manifest-namespace-not-specified
    match:
      - "<object> namespace not specified, error: the server could not find the requested resource"
      - "<object> namespace not specified: the server could not find the requested resource"
    title: "{object} has no namespace"
    means: Flux gives an object no default namespace, and the API server has no path for an object of this kind without one.
    next: Set metadata.namespace on {object}, or targetNamespace on the Kustomization that applies it.
    alone: always
    origin: fluxcd/pkg ssa/errors
    hits:
      - "Service/till namespace not specified, error: the server could not find the requested resource"
      - "Service/till namespace not specified: the server could not find the requested resource"
    near_misses:
      - "namespace not specified, using default"

  - id: manifest-patch-does-not-fit
    match:
      - "doesn't match $setElementOrder list"
      - "does not contain declared merge key"
      - "duplicate entries for key [<_>"
      - "may not be specified when `value` is not empty"
      - "may not specify more than 1 <_> type"
    title: the new manifest cannot be merged with the object in the cluster
    means: Lists are merged by a key such as name. An item is there twice or lacks its key, or an old field stays beside the one that replaces it.
    next: Remove doubled env names or ports from the manifest and the live object. Set a replaced field to null, or use kubectl replace.
    alone: always
    origin: kubernetes/apimachinery pkg/util/strategicpatch; kubernetes-sigs/structured-merge-diff; kubernetes/kubernetes pkg/apis/core/validation/validation.go
    hits:
      - "The order in patch list: [map[name:A]] doesn't match $setElementOrder list: [map[name:A] map[name:A]]"
      - "map: map[value:1] does not contain declared merge key: name"
      - '.spec.containers[name="till"].env: duplicate entries for key [name="MODE"]'
      - 'env[0].valueFrom: Invalid value: "": may not be specified when `value` is not empty'
      - "spec.volumes[0].secret: Forbidden: may not specify more than 1 volume type"
    near_misses:
      - "deployment.apps/till patched"

  - id: service-address-unusable
    match:
      - "provided IP is already allocated"
      - "provided IP is not in the valid range"
    title: the service's fixed clusterIP is taken, or outside the cluster's range
    means: The manifest was written for another cluster, or another service has that address.
    next: Leave clusterIP out, or choose a free address in the API server's --service-cluster-ip-range.
    command: [kubectl, get, services, -A]
    alone: always
    origin: kubernetes/kubernetes pkg/registry/core/service/ipallocator
    hits:
      - 'spec.clusterIP: Invalid value: "10.96.0.10": provided IP is already allocated'
      - 'spec.clusterIP: Invalid value: "10.0.0.10": provided IP is not in the valid range'
    near_misses:
      - "clusterIP: 10.96.0.10"
