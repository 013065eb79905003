# Why the API server refuses to create, evict or delete something, and why Jobs end or never begin.
apiVersion: kubewake/v1
kind: Knowledge
causes:
  - id: quota-exceeded
    match:
      - "exceeded quota: <quota>, requested: <requested>, used: <_>, limited:"
      - "exceeded quota: <quota>, requested:"
    title: the quota {quota} has no room[ for {requested}]
    means: The namespace has used up a ResourceQuota. A rolling update needs room for the extra pods, and a Pending pod counts too.
    next: Raise {quota}, lower the pods' requests and limits, or remove what is not needed. With maxSurge 0 a rollout fits in a full quota.
    command: [kubectl, describe, resourcequota, "{quota}", -n, "{namespace}"]
    origin: kubernetes/apiserver pkg/admission/plugin/resourcequota/controller.go
    hits:
      - 'Error creating: pods "till-7f5c6d7b9d-g4frx" is forbidden: exceeded quota: team-cpu, requested: requests.cpu=1, used: requests.cpu=4, limited: requests.cpu=4'
      - 'pods "till-0" is forbidden: exceeded quota: team-cpu, requested: requests.cpu=1'
    near_misses:
      - "resourcequota/team-cpu configured"

  - id: quota-needs-resources
    match:
      - "failed quota: <quota>: must specify"
    title: the quota {quota} requires requests or limits that the pod does not set
    means: Where a quota counts CPU or memory, every container must state it, init containers and injected sidecars too.
    next: Set the resources that the message lists on each container, or add a LimitRange with defaults to the namespace.
    command: [kubectl, describe, resourcequota, "{quota}", -n, "{namespace}"]
    alone: always
    origin: kubernetes/kubernetes pkg/quota/v1/evaluator/core/pods.go
    hits:
      - 'Error creating: pods "till-0" is forbidden: failed quota: team: must specify limits.cpu for: till; limits.memory for: till'
    near_misses:
      - 'pods "till-0" is forbidden: exceeded quota: team, requested: pods=1'

  - id: quota-priority-class-not-allowed
    match:
      - "insufficient quota to match these scopes"
    title: the namespace has no quota for the pod's priority class
    means: The cluster, GKE for one, only allows the system-critical classes in namespaces with a quota for them.
    next: Add a ResourceQuota with a scopeSelector for that priority class, or remove priorityClassName.
    command: [kubectl, get, resourcequota, -n, "{namespace}"]
    alone: always
    origin: kubernetes/apiserver pkg/admission/plugin/resourcequota/controller.go
    hits:
      - "Error creating: insufficient quota to match these scopes: [{PriorityClass In [system-node-critical system-cluster-critical]}]"
    near_misses:
      - "Scopes: BestEffort"

  - id: limit-range-refuses
    match:
      - "maximum <resource> usage per Container is <bound>"
      - "maximum <resource> usage per Pod is <bound>"
      - "minimum <resource> usage per Container is <bound>"
      - "minimum <resource> usage per Pod is <bound>"
      - "<resource> usage per PersistentVolumeClaim is <bound>"
      - "<resource> max limit to request ratio per <_> is <bound>"
    title: its {resource} is outside what the namespace's LimitRange allows
    means: A LimitRange bounds each container, pod or claim, however much room the namespace has.
    next: Bring the {resource} request and limit within the bounds, sidecars included, or change the LimitRange.
    command: [kubectl, describe, limitrange, -n, "{namespace}"]
    alone: always
    origin: kubernetes/kubernetes plugin/pkg/admission/limitranger/admission.go
    hits:
      - 'pods "till-0" is forbidden: maximum memory usage per Container is 1Gi, but limit is 2Gi'
      - 'pods "till-0" is forbidden: maximum cpu usage per Pod is 2, but limit is 4'
      - 'pods "till-0" is forbidden: minimum cpu usage per Container is 100m, but request is 10m'
      - 'pods "till-0" is forbidden: minimum memory usage per Pod is 64Mi, but request is 8388608'
      - 'persistentvolumeclaims "data" is forbidden: maximum storage usage per PersistentVolumeClaim is 10Gi, but request is 50Gi'
      - 'pods "till-0" is forbidden: cpu max limit to request ratio per Container is 2, but provided ratio is 10.000000'
    near_misses:
      - "average cpu usage per pod is 120m"

  - id: pod-security-refuses
    match:
      - 'violates PodSecurity "<level>"'
    title: the pod breaks the namespace's Pod Security level {level}
    means: The namespace enforces a Pod Security Standard. The Deployment is accepted, but its pods are not.
    next: Set the fields that the message lists in securityContext, on every container. If the pod truly needs more, relax the namespace's label pod-security.kubernetes.io/enforce.
    command: [kubectl, get, namespaces, -L, pod-security.kubernetes.io/enforce]
    alone: always
    origin: kubernetes/pod-security-admission admission/admission.go
    hits:
      - 'Error creating: pods "till-0" is forbidden: violates PodSecurity "restricted:latest": allowPrivilegeEscalation != false (container "till" must set securityContext.allowPrivilegeEscalation=false)'
    near_misses:
      - 'Warning: would violate PodSecurity "restricted:latest": allowPrivilegeEscalation != false'

  - id: pod-security-warns
    match:
      - "would violate PodSecurity"
    title: Pod Security only warns about this pod
    means: The namespace's warn or audit level is stricter than the pod, and the request went through. Pods are only refused if the enforce level is as strict.
    harmless: true
    origin: kubernetes/pod-security-admission admission/admission.go
    hits:
      - 'Warning: would violate PodSecurity "restricted:latest": runAsNonRoot != true'
    near_misses:
      - 'pods "till-0" is forbidden: violates PodSecurity "restricted:latest": runAsNonRoot != true'

  - id: security-context-constraint-refuses
    match:
      - "unable to validate against any security context constraint"
    title: no security context constraint lets its service account run this pod
    means: OpenShift gives each namespace a range of user ids and forbids privileges. Charts that fix runAsUser or fsGroup run into this.
    next: Remove runAsUser and fsGroup so that OpenShift chooses them, or grant a fitting constraint with oc adm policy add-scc-to-user, such as nonroot-v2.
    command: [oc, get, scc]
    origin: openshift/apiserver-library-go pkg/securitycontextconstraints/sccadmission/admission.go
    hits:
      - 'pods "till-0" is forbidden: unable to validate against any security context constraint: [provider restricted-v2: .containers[0].runAsUser: Invalid value: 1001: must be in the ranges: [1000660000, 1000669999]]'
    near_misses:
      - "validated against security context constraint restricted-v2"

  - id: pod-security-policy-refuses
    match:
      - "unable to validate against any pod security policy"
      - "PodSecurityPolicy: unable to admit pod"
      - "no providers available to validate pod request"
    title: no PodSecurityPolicy lets its service account run this pod
    means: The account may use no policy that allows the pod. An empty list in the message means that it may use none at all.
    next: Grant the pod's service account the verb use on a policy that fits, or drop the fields that the message lists.
    command: [kubectl, get, podsecuritypolicies]
    alone: always
    origin: kubernetes/kubernetes plugin/pkg/admission/security/podsecuritypolicy/admission.go
    hits:
      - 'pods "till-" is forbidden: unable to validate against any pod security policy: []'
      - 'pods "till-" is forbidden: PodSecurityPolicy: unable to admit pod: []'
      - 'pods "till-" is forbidden: no providers available to validate pod request'
    near_misses:
      - "policy/v1beta1 PodSecurityPolicy is deprecated in v1.21+"

  - id: service-account-missing
    match:
      - "error looking up service account <account_namespace>/<account>: serviceaccount"
      - "service account <account_namespace>/<account> was not found, retry after the service account is created"
    title: the service account {account} does not exist in {account_namespace}
    means: A pod is refused until its service account is there. In a new namespace the default one takes a moment, and a Helm hook runs before the chart's own accounts are made.
    next: Create {account} in {account_namespace}, or correct serviceAccountName.
    command: [kubectl, get, serviceaccounts, -n, "{account_namespace}"]
    origin: kubernetes/kubernetes plugin/pkg/admission/serviceaccount/admission.go
    hits:
      - 'Error creating: pods "till-7f5c6d7b9d-" is forbidden: error looking up service account shop/till: serviceaccount "till" not found'
      - 'pods "till-" is forbidden: service account shop/till was not found, retry after the service account is created'
    near_misses:
      - "serviceaccount/till created"

  - id: priority-class-missing
    match:
      - "no PriorityClass with name <class> was found"
    unless:
      - "no PriorityClass with name system-node-critical"
      - "no PriorityClass with name system-cluster-critical"
    title: the priority class {class} does not exist
    means: Priority classes belong to the cluster, and a chart that names one seldom makes it.
    next: Create {class}, or remove priorityClassName from the pod.
    command: [kubectl, get, priorityclasses]
    alone: always
    origin: kubernetes/kubernetes plugin/pkg/admission/priority/admission.go
    hits:
      - 'pods "till-" is forbidden: no PriorityClass with name high was found'
    near_misses:
      - 'Failed creating a mirror pod: pods "etcd-birch-1" is forbidden: no PriorityClass with name system-node-critical was found'
      - "priorityclass.scheduling.k8s.io/high created"
      - "pods with system-node-critical priorityClass is not permitted in shop namespace"

  - id: runtime-class-missing
    match:
      - 'pod rejected: RuntimeClass "<class>" not found'
    title: the runtime class {class} does not exist
    means: The pod names a RuntimeClass that nobody has made in this cluster.
    next: Create {class} with a handler that the nodes' runtime knows, or remove runtimeClassName.
    command: [kubectl, get, runtimeclasses]
    alone: always
    origin: kubernetes/kubernetes plugin/pkg/admission/runtimeclass/admission.go
    hits:
      - 'pods "till-" is forbidden: pod rejected: RuntimeClass "nvidia" not found'
    near_misses:
      - "runtimeclass.node.k8s.io/nvidia created"

  - id: webhook-service-missing
    match:
      - 'failed calling webhook "<webhook>"<_*> service "<service>" not found'
      - 'failed calling admission webhook "<webhook>"<_*> service "<service>" not found'
    title: the webhook {webhook} points at a Service {service} that does not exist
    means: Its program was removed or moved, and its webhook configuration was left behind. Every request that it covers now fails.
    next: Install the program again, or delete the leftover webhook configuration that lists {webhook}.
    command: [kubectl, get, "validatingwebhookconfigurations,mutatingwebhookconfigurations"]
    origin: kubernetes/apiserver pkg/admission/plugin/webhook/validating/dispatcher.go
    hits:
      - 'Internal error occurred: failed calling webhook "check.example.com": failed to call webhook: Post "https://guard.policy.svc:443/validate?timeout=10s": service "guard" not found'
      - 'failed calling admission webhook "check.example.com": Post https://guard.policy.svc:443/validate: service "guard" not found'
    near_misses:
      - 'admission webhook "check.example.com" denied the request: service "guard" not found'

  - id: webhook-has-no-ready-pod
    match:
      - 'failed calling webhook "<webhook>"<_*> no endpoints available for service "<service>"'
      - 'failed calling webhook "<webhook>"<_*> dial tcp <_>: connect: connection refused'
    title: the webhook {webhook} has no ready pod to answer
    means: Its pods are down or still starting, as just after an install. Until one is ready, every request that it covers fails.
    next: See why the pods behind its Service[ {service}] are not ready, and try again when they are. If the webhook blocks its own pods, exempt their namespace.
    command: [kubectl, get, "validatingwebhookconfigurations,mutatingwebhookconfigurations"]
    origin: kubernetes/apiserver pkg/util/proxy/proxy.go
    hits:
      - 'Internal error occurred: failed calling webhook "check.example.com": failed to call webhook: Post "https://guard.policy.svc:443/validate?timeout=10s": no endpoints available for service "guard"'
      - 'failed calling webhook "check.example.com": Post "https://guard.policy.svc:443/validate?timeout=10s": dial tcp 10.96.4.7:443: connect: connection refused'
    near_misses:
      - 'no endpoints available for service "guard"'

  - id: webhook-unreachable
    match:
      - 'failed calling webhook "<webhook>"<_*> context deadline exceeded'
      - 'failed calling webhook "<webhook>"<_*> dial tcp <_>: i/o timeout'
      - 'failed calling webhook "<webhook>"<_*>(Client.Timeout exceeded'
      - 'failed calling webhook "<webhook>"<_*> connect: no route to host'
      - 'failed calling webhook "<webhook>"<_*> Address is not allowed'
    title: the API server gets no answer from the webhook {webhook}
    means: "Mostly the control plane cannot reach the pod: a firewall on a private GKE or EKS cluster, a NetworkPolicy, or a broken pod network. Otherwise the webhook is overloaded."
    next: Allow traffic from the control plane to the webhook pod's own port, often 8443 or 9443. On EKS with another network plugin, run the webhook with hostNetwork.
    command: [kubectl, get, "validatingwebhookconfigurations,mutatingwebhookconfigurations"]
    origin: kubernetes/apiserver pkg/admission/plugin/webhook/validating/dispatcher.go
    hits:
      - 'failed calling webhook "check.example.com": failed to call webhook: Post "https://guard.policy.svc:443/validate?timeout=10s": context deadline exceeded'
      - 'failed calling webhook "check.example.com": Post https://guard.policy.svc:443/validate?timeout=30s: dial tcp 10.96.4.7:443: i/o timeout'
      - 'failed calling webhook "check.example.com": Post "https://guard.policy.svc:443/validate": net/http: request canceled while waiting for connection (Client.Timeout exceeded while awaiting headers)'
      - 'failed calling webhook "check.example.com": Post "https://guard.policy.svc:443/validate": dial tcp 10.96.4.7:443: connect: no route to host'
      - 'failed calling webhook "check.example.com": Post "https://guard.policy.svc:443/validate": Address is not allowed'
    near_misses:
      - 'failed calling webhook "check.example.com": Post "https://guard.policy.svc:443/validate?timeout=10s": EOF'

  - id: webhook-certificate-lacks-name
    match:
      - 'failed calling webhook "<webhook>"<_*> x509: certificate is valid for <_*>, not <host>'
      - 'failed calling webhook "<webhook>"<_*> x509: certificate is not valid for any names, but wanted to match <host>'
      - 'failed calling webhook "<webhook>"<_*> x509: certificate is valid for'
      - 'failed calling webhook "<webhook>"<_*> x509: certificate is not valid for any names'
      - 'failed calling webhook "<webhook>"<_*> x509: certificate relies on legacy Common Name field'
    title: the certificate of the webhook {webhook} lacks its Service's name[, {host}]
    means: The API server looks for SERVICE.NAMESPACE.svc among the certificate's subject alternative names, and ignores its Common Name. The certificate was made for another name or namespace, or another server answers.
    next: Issue the webhook's serving certificate again with that name[, {host},] as a subject alternative name, update the caBundle if the CA changes, and restart its pods.
    command: [kubectl, get, "validatingwebhookconfigurations,mutatingwebhookconfigurations"]
    origin: golang/go src/crypto/x509/verify.go
    hits:
      - 'failed calling webhook "check.example.com": Post "https://guard.policy.svc:443/validate": x509: certificate is valid for guard, not guard.policy.svc'
      - 'failed calling webhook "check.example.com": Post "https://guard.policy.svc:443/validate": x509: certificate is not valid for any names, but wanted to match guard.policy.svc'
      - 'failed calling webhook "check.example.com": Post "https://guard.policy.svc:443/validate": x509: certificate is valid for guard'
      - 'failed calling webhook "check.example.com": Post "https://guard.policy.svc:443/validate": x509: certificate is not valid for any names'
      - 'failed calling webhook "check.example.com": Post "https://guard.policy.svc:443/validate": x509: certificate relies on legacy Common Name field'
    near_misses:
      - 'failed calling webhook "check.example.com": Post "https://guard.policy.svc:443/validate": x509: certificate signed by unknown authority'

  - id: webhook-certificate-untrusted
    match:
      - 'failed calling webhook "<webhook>"<_*> x509: certificate signed by unknown authority'
      - 'failed calling webhook "<webhook>"<_*> x509: certificate has expired or is not yet valid'
      - 'failed calling webhook "<webhook>"<_*> x509:'
    title: the API server does not accept the certificate of the webhook {webhook}
    means: The caBundle in the webhook's configuration does not fit the certificate that its pod serves, or that certificate has expired. A reinstall often renews only one of the two.
    next: Run again what fills in the caBundle (cert-manager's cainjector, or the chart's patch Job), then restart the webhook's pods.
    command: [kubectl, get, "validatingwebhookconfigurations,mutatingwebhookconfigurations"]
    origin: kubernetes/apiserver pkg/admission/plugin/webhook/validating/dispatcher.go
    hits:
      - 'failed calling webhook "check.example.com": failed to call webhook: Post "https://guard.policy.svc:443/validate": tls: failed to verify certificate: x509: certificate signed by unknown authority'
      - 'failed calling webhook "check.example.com": Post "https://guard.policy.svc:443/validate": x509: certificate has expired or is not yet valid'
      - 'failed calling webhook "check.example.com": Post "https://guard.policy.svc:443/validate": x509: certificate specifies an incompatible key usage'
    near_misses:
      - 'failed calling webhook "x509.example.com": Post "https://guard.policy.svc:443/validate": EOF'

  - id: webhook-call-failed
    match:
      - 'failed calling webhook "<webhook>"'
      - 'failed calling admission webhook "<webhook>"'
    rank: general
    title: the API server's call to the webhook {webhook} fails
    means: The webhook did not judge the request; the call itself broke. Its pod may be crashing, or be of another version than its configuration.
    next: Find the Service in the configuration that lists {webhook}, and check its pods, port and path.
    command: [kubectl, get, "validatingwebhookconfigurations,mutatingwebhookconfigurations"]
    origin: kubernetes/apiserver pkg/admission/plugin/webhook/errors/statuserror.go
    hits:
      - 'Internal error occurred: failed calling webhook "check.example.com": the server could not find the requested resource'
      - 'Internal error occurred: failed calling admission webhook "check.example.com": the server is currently unable to handle the request'
    near_misses:
      - 'admission webhook "check.example.com" denied the request'

  - id: gatekeeper-denies
    match:
      - 'admission webhook "validation.gatekeeper.sh" denied the request: [<constraint*>]'
    title: the Gatekeeper constraint {constraint} refuses it
    means: The object breaks a policy of this cluster. Gatekeeper itself works as it should.
    next: Change the object as the message says, or ask the owner of {constraint} to exclude the namespace.
    command: [kubectl, get, constraints]
    origin: open-policy-agent/gatekeeper pkg/webhook/policy.go
    hits:
      - 'admission webhook "validation.gatekeeper.sh" denied the request: [must-have-owner] you must provide labels: {"owner"}'
    near_misses:
      - 'failed calling webhook "validation.gatekeeper.sh": EOF'

  - id: kyverno-denies
    match:
      - "was blocked due to the following policies <policy>:"
      - "was blocked due to the following policies"
      - 'admission webhook "validate.kyverno.svc-fail" denied the request'
    title: a Kyverno policy[ ({policy})] refuses it
    means: The object breaks a rule that is set to Enforce. Kyverno itself works as it should.
    next: Change the field that the rule's message names, or ask for a PolicyException.
    command: [kubectl, get, clusterpolicies]
    origin: kyverno/kyverno pkg/webhooks/utils/block.go
    hits:
      - "resource Pod/shop/till-0 was blocked due to the following policies require-limits: check-limits: validation error"
      - "resource Deployment/shop/till was blocked due to the following policies"
      - 'admission webhook "validate.kyverno.svc-fail" denied the request:'
    near_misses:
      - 'failed calling webhook "validate.kyverno.svc-fail": EOF'

  - id: webhook-denies
    match:
      - 'admission webhook "<webhook>" denied the request'
    rank: general
    title: the webhook {webhook} refuses it
    means: The webhook works, and found that the object breaks one of its rules. Its own words follow in the message.
    next: Change the field that the message names. If the rule should not apply here, exempt the namespace in the configuration that lists {webhook}.
    command: [kubectl, get, validatingwebhookconfigurations]
    origin: kubernetes/apiserver pkg/admission/plugin/webhook/errors/statuserror.go
    hits:
      - 'admission webhook "check.example.com" denied the request: replicas must be odd'
    near_misses:
      - 'failed calling webhook "check.example.com": EOF'

  - id: admission-policy-denies
    match:
      - "ValidatingAdmissionPolicy '<policy>' with binding '<_>' denied request"
    title: the admission policy {policy} refuses it
    means: The object fails one of the expressions of a ValidatingAdmissionPolicy.
    next: Change the object to meet the expression, or narrow the policy's binding.
    command: [kubectl, get, validatingadmissionpolicy, "{policy}", -o, yaml]
    origin: kubernetes/apiserver pkg/admission/plugin/policy/validating/dispatcher.go
    hits:
      - 'deployments.apps "till" is forbidden: ValidatingAdmissionPolicy ''few-replicas'' with binding ''few-replicas-shop'' denied request: failed expression: object.spec.replicas <= 5'
    near_misses:
      - "Validation failed for ValidatingAdmissionPolicy 'few-replicas' with binding 'few-replicas-shop': failed expression"

  - id: namespace-terminating
    match:
      - "unable to create new content in namespace <terminating> because it is being terminated"
    title: the namespace {terminating} is being deleted
    means: Nothing new can be made in it. Controllers say this for a few seconds during any deletion; if it lasts, the deletion is stuck.
    next: Wait until {terminating} is gone, then create it again. If it stays, its conditions name what holds it.
    command: [kubectl, get, namespace, "{terminating}", -o, yaml]
    origin: kubernetes/apiserver pkg/admission/plugin/namespace/lifecycle/admission.go
    hits:
      - 'secrets "till" is forbidden: unable to create new content in namespace shop because it is being terminated'
    near_misses:
      - 'namespace "shop" deleted'

  - id: disruption-budget-blocks-eviction
    match:
      - "Cannot evict pod as it would violate the pod's disruption budget"
      - "not enough pod disruption budget to move"
    title: a PodDisruptionBudget does not let the pod be evicted
    means: "A few retries in a drain are normal. If it lasts, the budget allows no disruption: there is one replica with minAvailable 1, or another replica is not ready."
    next: Find the budget with 0 allowed disruptions. Repair or add a replica, or change it to maxUnavailable 1.
    command: [kubectl, get, poddisruptionbudgets, -A]
    origin: kubernetes/kubernetes pkg/registry/core/pod/storage/eviction.go; kubernetes/autoscaler cluster-autoscaler/simulator/drainability/rules/pdb/rule.go
    hits:
      - 'error when evicting pods/"till-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod''s disruption budget.'
      - "node birch-2 cannot be removed: not enough pod disruption budget to move shop/till-0"
    near_misses:
      - "evicting pod shop/till-0"

  - id: disruption-budgets-overlap
    match:
      - "This pod has more than one PodDisruptionBudget"
    title: two disruption budgets select the pod, so it can never be evicted
    means: The eviction API refuses a pod that is under more than one budget, whatever they allow.
    next: Delete one of the budgets, or narrow its selector.
    command: [kubectl, get, poddisruptionbudgets, -A]
    alone: always
    origin: kubernetes/kubernetes pkg/registry/core/pod/storage/eviction.go
    hits:
      - "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support."
    near_misses:
      - "poddisruptionbudget.policy/till created"

  - id: job-gave-up
    match:
      - "Job has reached the specified backoff limit"
    rank: vague
    title: the Job gave up, since its pods kept failing
    means: The Job only counts failures; the reason is in its pods. With restartPolicy OnFailure the pod is deleted at this point, with its log.
    next: Read the log of the Job's last pod. If none is left, run it again with restartPolicy Never.
    command: [kubectl, get, pods, -n, "{namespace}", -L, job-name]
    alone: always
    origin: kubernetes/kubernetes pkg/controller/job/job_controller.go
    hits:
      - "Job has reached the specified backoff limit"
    near_misses:
      - "backoffLimit: 6"

  - id: job-out-of-time
    match:
      - "Job was active longer than specified deadline"
      - "Pod was active on the node longer than the specified deadline"
    rank: general
    title: it ran longer than its activeDeadlineSeconds, and was stopped
    means: The work hung or was slow. For a Job the time also covers waiting for a node, pulling the image and every retry.
    next: See whether the pod ever started and where its log stops. Raise activeDeadlineSeconds if the work simply takes longer.
    command: [kubectl, get, events, -n, "{namespace}", --sort-by=.lastTimestamp]
    alone: always
    origin: kubernetes/kubernetes pkg/controller/job/job_controller.go; kubernetes/kubernetes pkg/kubelet/active_deadline.go
    hits:
      - "Job was active longer than specified deadline"
      - "Pod was active on the node longer than the specified deadline"
    near_misses:
      - "activeDeadlineSeconds: 600"

  - id: cron-job-missed-start
    match:
      - "too many missed start time"
      - "too many missed start times"
      - "Missed scheduled time to start a job"
      - "Missed starting window for"
    title: the CronJob missed its time to start
    means: It was suspended, an earlier run was still going under concurrencyPolicy Forbid, or the controller was down. Before 1.21, a hundred misses stop it for good.
    next: Look for a Job that still runs, and set startingDeadlineSeconds to a few minutes, never below ten seconds.
    command: [kubectl, get, "cronjobs,jobs", -n, "{namespace}"]
    origin: kubernetes/kubernetes pkg/controller/cronjob/utils.go; kubernetes/kubernetes pkg/controller/cronjob/cronjob_controllerv2.go
    hits:
      - "Cannot determine if job needs to be started: too many missed start time (> 100). Set or decrease .spec.startingDeadlineSeconds or check clock skew"
      - "too many missed start times. Set or decrease .spec.startingDeadlineSeconds or check clock skew"
      - "Missed scheduled time to start a job: Tue, 06 May 2025 08:00:00 +0000"
      - "Missed starting window for shop/report. Skipping"
    near_misses:
      - "Saw completed job: report-29108640, status: Complete"

  - id: service-account-has-no-token
    match:
      - "no API token found for service account <account_namespace>/<account>,"
      - 'No API token found for service account "<account>"'
    title: service account {account} has no token yet, so its pods are refused
    means: The controller manager makes the tokens. It is not running, or has no key to sign them with.
    next: Give the controller manager --service-account-private-key-file, and the API server the matching --service-account-key-file.
    alone: always
    origin: kubernetes/kubernetes plugin/pkg/admission/serviceaccount/admission.go
    hits:
      - "is forbidden: no API token found for service account shop/default, retry after the token is automatically created"
      - 'No API token found for service account "default", retry after the token is automatically created'
    near_misses:
      - "Created token for service account shop/default"

  - id: privileged-not-allowed
    match:
      - "securityContext.privileged: Forbidden: disallowed by"
      - "securityContext.privileged: forbidden '"
      - 'pod with UID "<_>" specified privileged container, but is disallowed'
      - "SecurityContext.RunAsUser is forbidden"
      - "SecurityContext.SELinuxOptions is forbidden"
    title: the cluster's flags forbid this securityContext
    means: The API server runs without --allow-privileged, or with the old SecurityContextDeny admission plugin.
    next: Set --allow-privileged=true on the API server (before 1.15 on the kubelets too), and take SecurityContextDeny off its admission plugins.
    alone: always
    origin: kubernetes/kubernetes pkg/apis/core/validation/validation.go; kubernetes/kubernetes plugin/pkg/admission/securitycontext/scdeny
    hits:
      - "securityContext.privileged: Forbidden: disallowed by cluster policy"
      - "securityContext.privileged: forbidden 'true'"
      - 'pod with UID "5d1c" specified privileged container, but is disallowed'
      - "SecurityContext.RunAsUser is forbidden"
      - "SecurityContext.SELinuxOptions is forbidden"
    near_misses:
      - "securityContext.privileged: true"

  - id: priority-class-reserved
    match:
      - "pods with <class> priorityClass is not permitted in <_> namespace"
    title: priority class {class} may only be used in kube-system
    means: Before Kubernetes 1.17 the two system priority classes were kept for that namespace.
    next: Install it in kube-system, or give it a PriorityClass of your own.
    alone: always
    origin: kubernetes/kubernetes plugin/pkg/admission/priority/admission.go
    hits:
      - "pods with system-node-critical priorityClass is not permitted in shop namespace"
    near_misses:
      - "Priority Class Name: system-node-critical"

  - id: cron-schedule-invalid
    match:
      - "unparseable schedule"
      - "spec.schedule: Invalid value"
    title: the CronJob's schedule is not valid
    means: It takes five fields, from minute to weekday, and none for seconds.
    next: Correct spec.schedule and put it in quotes. A time zone goes in spec.timeZone.
    alone: always
    origin: kubernetes/kubernetes pkg/controller/cronjob; kubernetes/kubernetes pkg/apis/batch/validation/validation.go
    hits:
      - 'unparseable schedule: "0 * * *" : expected exactly 5 fields'
      - 'spec.schedule: Invalid value: "0 * * *": expected exactly 5 fields, found 4'
    near_misses:
      - 'spec.schedule: "0 * * * *"'

  - id: request-refused-with-own-reason
    match:
      - "Error from server (<reason*>): error when creating"
    during: [unknown-error]
    rank: vague
    title: "the API server refused to create the object: {reason}"
    means: "Where the reason is a sentence, an admission webhook or policy gave it."
    next: "Change the manifest as the reason asks. To find who demands it, list the admission webhooks and policies."
    command: [kubectl, get, validatingwebhookconfigurations]
    origin: "kubernetes/kubectl pkg/cmd/util/helpers.go"
    hits:
      - 'Error from server (needs a team label): error when creating "a.yaml"'
    near_misses:
      - "deployment.apps/ledger created"
