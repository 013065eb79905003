# Why a pod gets no sandbox or no network, and faults of the network plugins, kube-proxy and CoreDNS.
apiVersion: kubewake/v1
kind: Knowledge
causes:
  - id: cni-not-installed
    match:
      - "cni plugin not initialized"
      - "cni config uninitialized"
      - "no CNI configuration file in"
      - "no networks found in /etc/cni/net.d"
      - "NetworkPluginNotReady"
    unless:
      - "failed to load cni during init"
      - "ObjectMeta:{"
    rank: general
    title: the node has no pod network yet
    means: No network plugin has written its file to /etc/cni/net.d. That is normal in a node's first minute; after that, none is installed or its pod on this node fails.
    next: Install a network plugin such as Calico, Cilium or Flannel, or see why its DaemonSet's pod on this node is not ready. If the file is there, restart the container runtime.
    command: [kubectl, get, daemonsets, -A]
    at_fault: node
    origin: containerd/go-cni errors.go; cri-o/ocicni pkg/ocicni/ocicni.go; kubernetes/kubernetes pkg/kubelet/dockershim/network/cni/cni.go
    hits:
      - "container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"
      - "docker: network plugin is not ready: cni config uninitialized"
      - "Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?"
      - "Unable to update cni config: no networks found in /etc/cni/net.d"
      - "runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady"
    near_misses:
      - "node retrieved from lister: &Node{ObjectMeta:{birch-2},Message:runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady,}"
      - "NetworkReady=true reason: message:"

  - id: cni-program-missing
    match:
      - 'failed to find plugin "<plugin>" in path [<path*>]'
    title: the network plugin's program {plugin} is not in {path}
    means: A file in /etc/cni/net.d names a program that the node lacks. The standard plugins are not installed, they are in another folder, or the file is left from a removed plugin.
    next: Install the CNI plugins in {path}, point the plugin's installer at that folder, or delete the stale file in /etc/cni/net.d.
    command: [ls, "/etc/cni/net.d", "/opt/cni/bin"]
    at_fault: node
    origin: containernetworking/cni pkg/invoke/find.go
    hits:
      - 'failed to setup network for sandbox "5be1": plugin type="loopback" failed (add): failed to find plugin "loopback" in path [/opt/cni/bin]'
    near_misses:
      - 'Found plugin "loopback" in path [/opt/cni/bin]'

  - id: cni-version-mismatch
    match:
      - "incompatible CNI versions"
      - "plugin <_> does not support config version"
    title: the network's configuration asks for a CNI version that its plugins do not speak
    means: The programs in /opt/cni/bin are older than the cniVersion in the configuration, or it gives none.
    next: Upgrade the CNI plugins, or set cniVersion in /etc/cni/net.d to one that they support.
    at_fault: node
    origin: containernetworking/cni pkg/skel/skel.go; containernetworking/cni libcni/api.go
    hits:
      - 'plugin type="bridge" failed (add): incompatible CNI versions; config is "1.0.0", plugin supports ["0.1.0" "0.4.0"]'
      - 'Error validating CNI config: [plugin flannel does not support config version ""]'
    near_misses:
      - "CNI versions supported: 0.4.0, 1.0.0"

  - id: cni-bridge-stale
    match:
      - "already has an IP address different from <range>"
    title: the node's bridge still has an address from an earlier pod network, not {range}
    means: The node was reset or joined again and got a new range, while cni0 kept its old one.
    next: Drain the node and delete the bridge (ip link delete cni0), or reboot it. Remove the files of other plugins from /etc/cni/net.d.
    command: [ip, address, show, cni0]
    at_fault: node
    origin: containernetworking/plugins plugins/main/bridge/bridge.go
    hits:
      - 'plugin type="flannel" failed (add): failed to delegate add: failed to set bridge addr: "cni0" already has an IP address different from 10.244.1.1/24'
    near_misses:
      - "cni0 has the IP address 10.244.1.1/24"

  - id: pod-addresses-used-up
    match:
      - "no IP addresses available in range set"
      - "no IP addresses available in network"
    title: the node's range of pod addresses is used up
    means: The node has more pods than its range holds, or addresses of pods that are long gone were never given back.
    next: Compare the files in /var/lib/cni/networks on the node with its running pods, and delete the stale ones. If all are in use, lower maxPods or give nodes a larger range.
    command: [kubectl, get, pods, -A, -o, wide, --field-selector, "spec.nodeName={node}"]
    at_fault: node
    origin: containernetworking/plugins plugins/ipam/host-local/backend/allocator/allocator.go
    hits:
      - 'plugin type="bridge" failed (add): failed to allocate for range 0: no IP addresses available in range set: 10.244.1.1-10.244.1.254'
      - "no IP addresses available in network: kubenet"
    near_misses:
      - "212 IP addresses available in range set"

  - id: pod-address-pool-used-up
    match:
      - "No IPs available in pools"
      - "IPAM allocated only 0"
      - "failed to request IPv4 addresses: Assigned 0 out of"
      - "all CIDR ranges are exhausted"
      - "postIpamFailure<_*> range is full"
      - "postIpamFailure<_*> No more IPs available"
      - "not enough IPs available for"
      - "Failed to allocate address: No available addresses"
      - "no IPs available, waiting on Azure CNS to allocate more"
    title: the network plugin's pool of pod addresses is used up
    means: The pool or subnet has no free address for this node. It is too small for the pods, or holds addresses of pods and nodes that are gone.
    next: Look at the pool's use (calicoctl ipam show, cilium-dbg status, or the subnet in the cloud), release leaked addresses, and add a pool or a larger subnet.
    at_fault: node
    origin: projectcalico/calico libcalico-go/lib/ipam/ipam.go; cilium/cilium pkg/ipam; Azure/azure-container-networking cns/restserver/ipam.go
    hits:
      - 'plugin type="calico" failed (add): No IPs available in pools: [10.48.0.0/24]'
      - 'plugin type="calico" failed (add): failed to request 1 IPv4 addresses. IPAM allocated only 0'
      - 'plugin type="calico" failed (add): failed to request IPv4 addresses: Assigned 0 out of 1 requested IPv4 addresses; No more free affine blocks'
      - "unable to allocate IP via local cilium agent: all CIDR ranges are exhausted"
      - "unable to allocate IP via local cilium agent: [POST /ipam][502] postIpamFailure  range is full"
      - "unable to allocate IP via local cilium agent: [POST /ipam][502] postIpamFailure  No more IPs available"
      - "AllocateIPConfig failed: not enough IPs available for 7a1c, waiting on Azure CNS to allocate more"
      - "Failed to allocate pool: Failed to delegate: Failed to allocate address: No available addresses"
      - "AllocateIPConfig failed: no IPs available, waiting on Azure CNS to allocate more"
    near_misses:
      - "212 IPs available in pools"

  - id: aws-cni-no-address
    match:
      - "failed to assign an IP address to container"
      - "InsufficientFreeAddressesInSubnet"
      - "InsufficientCidrBlocks"
    title: the AWS network plugin has no free address for the pod
    means: Each pod takes an address from the node's subnet. The subnet is full or too broken up for prefixes, or the instance has all the addresses that its type allows.
    next: Check the subnet's free addresses, and that maxPods fits the instance type. Add a subnet or lower WARM_IP_TARGET; ipamd.log in /var/log/aws-routed-eni says which it is.
    command: [kubectl, get, pods, -n, kube-system, -l, k8s-app=aws-node, -o, wide]
    at_fault: node
    origin: aws/amazon-vpc-cni-k8s cmd/routed-eni-cni-plugin/cni.go; aws/amazon-vpc-cni-k8s pkg/ipamd/ipamd.go
    hits:
      - 'plugin type="aws-cni" name="aws-cni" failed (add): add cmd: failed to assign an IP address to container'
      - "failed to allocate a private IP address: InsufficientFreeAddressesInSubnet: The specified subnet does not have enough free addresses"
      - "InsufficientCidrBlocks: The specified subnet does not have enough free cidr blocks to satisfy the request"
    near_misses:
      - "Assigned an IP address to container 5be1"

  - id: aws-cni-agent-down
    match:
      - "Error received from AddNetwork gRPC call<_*> connection refused"
      - "Error received from DelNetwork gRPC call<_*> connection refused"
      - "Timed out waiting for IPAM daemon to start"
      - "Failed to wait for IPAM daemon to complete"
    title: the AWS network plugin's agent (aws-node) is not running on the node
    means: The agent mostly fails since its role lacks AmazonEKS_CNI_Policy, or since kube-proxy is down and it cannot reach the API server.
    next: Check the aws-node and kube-proxy pods on this node, and read ipamd.log in /var/log/aws-routed-eni.
    command: [kubectl, get, pods, -n, kube-system, -l, k8s-app=aws-node, -o, wide]
    at_fault: node
    origin: aws/amazon-vpc-cni-k8s cmd/routed-eni-cni-plugin/cni.go; aws/amazon-vpc-cni-k8s cmd/aws-vpc-cni/main.go
    hits:
      - 'add cmd: Error received from AddNetwork gRPC call: rpc error: code = Unavailable desc = connection error: desc = "transport: Error while dialing: dial tcp 127.0.0.1:50051: connect: connection refused"'
      - "del cmd: error received from DelNetwork gRPC call: dial tcp 127.0.0.1:50051: connect: connection refused"
      - "Timed out waiting for IPAM daemon to start:"
      - "Failed to wait for IPAM daemon to complete"
    near_misses:
      - "Checking for IPAM connectivity..."

  - id: calico-not-on-node
    match:
      - "stat /var/lib/calico/nodename: no such file or directory"
    title: calico-node is not running on the node
    means: The node is set to use Calico, whose pod has not started there. If Calico was removed, its file was left in /etc/cni/net.d.
    next: See why the calico-node pod on this node is not ready. If Calico is gone, delete its files in /etc/cni/net.d on every node.
    command: [kubectl, get, pods, -A, -l, k8s-app=calico-node, -o, wide]
    at_fault: node
    origin: projectcalico/calico cni-plugin/pkg/plugin/plugin.go
    hits:
      - 'plugin type="calico" failed (add): stat /var/lib/calico/nodename: no such file or directory: check that the calico/node container is running and has mounted /var/lib/calico/'
    near_misses:
      - "Using node name from /var/lib/calico/nodename"

  - id: calico-token-refused
    match:
      - "error getting ClusterInformation: connection is unauthorized"
    title: the API server refuses the token of Calico's plugin on the node
    means: The token in /etc/cni/net.d/calico-kubeconfig has expired or its account is gone. calico-node should renew it; a wrong clock or a removed Calico stops that.
    next: Delete the calico-node pod on this node, so that it writes a new token, and check the node's clock. If Calico is gone, delete its files in /etc/cni/net.d.
    command: [kubectl, get, pods, -A, -l, k8s-app=calico-node, -o, wide]
    at_fault: node
    origin: projectcalico/calico cni-plugin/pkg/plugin/plugin.go
    hits:
      - 'plugin type="calico" failed (add): error getting ClusterInformation: connection is unauthorized: Unauthorized'
    near_misses:
      - "Ensuring ClusterInformation is initialized"

  - id: calico-cannot-reach-api
    match:
      - "error getting ClusterInformation: Get <_*> dial tcp <address>:"
      - "error getting ClusterInformation: Get"
    title: Calico's plugin on the node cannot talk to the API server
    means: It calls the kubernetes Service's address from the node. That needs kube-proxy, no HTTP proxy in the way, and the present cluster's authority in its kubeconfig.
    next: Check kube-proxy on this node, and that the runtime's NO_PROXY holds the Service range. After a kubeadm reset, delete the old files in /etc/cni/net.d.
    command: [kubectl, get, pods, -n, kube-system, -o, wide]
    at_fault: api-server
    origin: projectcalico/calico cni-plugin/pkg/plugin/plugin.go
    hits:
      - 'error getting ClusterInformation: Get "https://10.96.0.1:443/apis/crd.projectcalico.org/v1/clusterinformations/default": dial tcp 10.96.0.1:443: i/o timeout'
      - 'error getting ClusterInformation: Get "https://10.96.0.1:443/apis/crd.projectcalico.org/v1/clusterinformations/default": Service Unavailable'
    near_misses:
      - "error getting ClusterInformation: connection is unauthorized: Unauthorized"

  - id: calico-bgp-down
    match:
      - "BIRD is not ready: BGP not established with <peers>"
    title: Calico has no BGP session with {peers}
    means: Pods on different nodes cannot reach each other. Port 179 is blocked, the peer is down, or Calico chose the address of the wrong interface.
    next: Open TCP 179 between the nodes, and set IP_AUTODETECTION_METHOD to the right interface or to kubernetes-internal-ip.
    command: [kubectl, get, pods, -A, -l, k8s-app=calico-node, -o, wide]
    origin: projectcalico/calico node/pkg/health/health.go
    hits:
      - "Readiness probe failed: calico/node is not ready: BIRD is not ready: BGP not established with 10.0.1.5,10.0.1.6"
    near_misses:
      - "Number of node(s) with BGP peering established = 2"

  - id: calico-node-not-ready
    match:
      - "calico/node is not ready: BIRD is not ready"
      - "calico/node is not ready: felix is not ready"
      - "calico/node is not ready: Felix is not live"
      - "calico/node is not ready: bird/confd is not live"
    rank: general
    title: a part of calico-node is not up
    means: Once or twice at its start this is normal. If it lasts, Felix or BIRD cannot reach Typha or the API server, or cannot program the kernel.
    next: Look for Felix's first error in the pod's log, and check that the node reaches Typha on TCP 5473.
    command: [kubectl, logs, "{pod}", -n, "{namespace}", -c, calico-node, --tail=100]
    origin: projectcalico/calico node/pkg/health/health.go
    hits:
      - "Readiness probe failed: calico/node is not ready: BIRD is not ready: Failed to stat() nodename file"
      - "Readiness probe failed: calico/node is not ready: felix is not ready: readiness probe reporting 503"
      - "Liveness probe failed: calico/node is not ready: Felix is not live: liveness probe reporting 503"
      - "Liveness probe failed: calico/node is not ready: bird/confd is not live: exit status 1"
    near_misses:
      - "Calico node started successfully"

  - id: cilium-agent-down
    match:
      - "unable to connect to Cilium daemon"
      - "unable to connect to Cilium agent"
    title: the Cilium agent is not running on the node
    means: The node is set to use Cilium, whose agent does not answer on its socket. If Cilium was removed, its file was left in /etc/cni/net.d.
    next: See why the cilium pod on this node is not ready. If Cilium is gone, delete 05-cilium.conflist on every node.
    command: [kubectl, get, pods, -A, -l, k8s-app=cilium, -o, wide]
    at_fault: node
    origin: cilium/cilium plugins/cilium-cni/cmd/cmd.go
    hits:
      - 'plugin type="cilium-cni" failed (add): unable to connect to Cilium daemon: failed to create cilium agent client after 30.000000 seconds timeout: Get "http:///var/run/cilium/cilium.sock/v1/config": dial unix /var/run/cilium/cilium.sock: connect: no such file or directory'
      - 'plugin type="cilium-cni" failed (add): unable to connect to Cilium agent: failed to create cilium agent client after 30.000000 seconds timeout'
    near_misses:
      - "Connected to Cilium daemon"

  - id: cilium-agent-overloaded
    match:
      - "putEndpointIdTooManyRequests"
      - "Cilium API client timeout exceeded"
    title: the Cilium agent cannot keep up with new pods
    means: Many pods started on the node at once, or the agent is short of CPU or waits on the API server.
    next: Raise the agent's CPU and the endpoint-create rate in its api-rate-limit, or start fewer pods at a time.
    command: [kubectl, top, pods, -A, -l, k8s-app=cilium]
    at_fault: node
    origin: cilium/cilium pkg/client/client.go; cilium/cilium api/v1/client/endpoint
    hits:
      - 'plugin type="cilium-cni" failed (add): unable to create endpoint: [PUT /endpoint/{id}][429] putEndpointIdTooManyRequests'
      - 'plugin type="cilium-cni" failed (add): unable to create endpoint: Cilium API client timeout exceeded'
    near_misses:
      - "Successful endpoint creation"

  - id: flannel-not-on-node
    match:
      - "open /run/flannel/subnet.env: no such file or directory"
      - "failed to load flannel 'subnet.env' file"
    title: Flannel is not running on the node
    means: Flannel's pod writes subnet.env when it starts. It mostly fails since the cluster has no pod range, or the node lacks br_netfilter.
    next: Read the log of the kube-flannel pod on this node; writing the file by hand only lasts until a reboot. If Flannel is gone, delete its file in /etc/cni/net.d.
    command: [kubectl, get, pods, -A, -l, app=flannel, -o, wide]
    at_fault: node
    origin: flannel-io/cni-plugin flannel.go
    hits:
      - 'plugin type="flannel" failed (add): loadFlannelSubnetEnv failed: open /run/flannel/subnet.env: no such file or directory'
      - 'plugin type="flannel" failed (add): failed to load flannel ''subnet.env'' file'
    near_misses:
      - "Wrote subnet file to /run/flannel/subnet.env"

  - id: flannel-pod-range-wrong
    match:
      - 'node "<_>" pod cidr not assigned'
      - 'subnet "<_>" specified in the flannel net config doesn''t contain'
    title: the node has no pod range, or not one inside Flannel's network
    means: Flannel needs each node's podCIDR to lie in its own Network, 10.244.0.0/16 unless changed. Mostly kubeadm init ran without --pod-network-cidr.
    next: Give kube-controller-manager --allocate-node-cidrs=true and a --cluster-cidr, and make Network in Flannel's net-conf.json the same range.
    command: [kubectl, get, nodes, -o, "custom-columns=node:.metadata.name,range:.spec.podCIDR"]
    alone: always
    origin: flannel-io/flannel pkg/subnet/kube/kube.go
    hits:
      - 'Error registering network: failed to acquire lease: node "birch-2" pod cidr not assigned'
      - 'Error registering network: failed to acquire lease: subnet "10.244.0.0/16" specified in the flannel net config doesn''t contain "192.168.1.0/24" PodCIDR of the "birch-2" node'
    near_misses:
      - 'Set node PodCIDR node="birch-2" podCIDRs=["10.244.1.0/24"]'

  - id: bridge-netfilter-missing
    match:
      - "Failed to check br_netfilter"
    title: the node has not loaded the br_netfilter module
    means: Flannel needs it so that traffic on the pod bridge passes iptables, and will not start without it.
    next: Run modprobe br_netfilter on every node, and list it in /etc/modules-load.d.
    command: [lsmod]
    alone: always
    origin: flannel-io/flannel main.go
    hits:
      - "Failed to check br_netfilter: stat /proc/sys/net/bridge/bridge-nf-call-iptables: no such file or directory"
    near_misses:
      - "Loaded kernel module br_netfilter"

  - id: weave-not-on-node
    match:
      - "unable to allocate IP address: Post <_*>127.0.0.1:6784: connect: connection refused"
      - "overlaps with existing route <_> on host"
    title: Weave Net is not running on the node
    means: Its pod fails, often since its range (10.32.0.0/12 unless changed) overlaps the node's own network, or it was removed and left its file behind.
    next: Read the weave container's log on this node, and set IPALLOC_RANGE to a free range. If Weave is gone, delete its file in /etc/cni/net.d.
    command: [kubectl, get, pods, -n, kube-system, -l, name=weave-net, -o, wide]
    at_fault: node
    origin: weaveworks/weave plugin/net/cni.go; weaveworks/weave net/route.go
    hits:
      - 'plugin type="weave-net" name="weave" failed (add): unable to allocate IP address: Post "http://127.0.0.1:6784/ip/5be1": dial tcp 127.0.0.1:6784: connect: connection refused'
      - "Network 10.32.0.0/12 overlaps with existing route 10.40.0.0/24 on host"
    near_misses:
      - "Launch detected - using supplied peer list"

  - id: multus-network-missing
    match:
      - "cannot find a network-attachment-definition (<network>) in namespace (<network_namespace>)"
    title: the extra network {network} is not defined in {network_namespace}
    means: The pod's annotation k8s.v1.cni.cncf.io/networks names a NetworkAttachmentDefinition that is not there.
    next: Create {network} in {network_namespace}, or write the annotation as namespace/name.
    command: [kubectl, get, network-attachment-definitions, -A]
    origin: k8snetworkplumbingwg/multus-cni pkg/k8sclient/k8sclient.go
    hits:
      - "Multus: [shop/till-0]: error loading k8s delegates k8s args: cannot find a network-attachment-definition (storage) in namespace (shop): not found"
    near_misses:
      - "Add eth0 [10.128.2.7/23] from ovn-kubernetes"

  - id: multus-default-network-down
    match:
      - "still waiting for readinessindicatorfile"
      - "PollImmediate error waiting for ReadinessIndicatorFile"
    title: Multus waits for the node's main network plugin
    means: Multus only passes the work on, and the plugin behind it, such as OVN-Kubernetes, is not ready on this node.
    next: See why that plugin's pod on this node, such as ovnkube-node, is not ready.
    command: [kubectl, get, pods, -A, -o, wide, --field-selector, "spec.nodeName={node}"]
    at_fault: node
    origin: k8snetworkplumbingwg/multus-cni pkg/multus/multus.go
    hits:
      - "have you checked that your default network is ready? still waiting for readinessindicatorfile @ /var/run/multus/cni/net.d/10-ovn-kubernetes.conf"
      - "Multus: [shop/till-0]: PollImmediate error waiting for ReadinessIndicatorFile (on del): timed out waiting for the condition"
    near_misses:
      - "Readiness Indicator file check done!"

  - id: ovn-port-not-ready
    match:
      - "timed out waiting for OVS port binding"
      - "timed out waiting for OVS flows"
      - "failed to get pod annotation: timed out waiting for annotations"
    title: OVN did not set up the pod's port in time
    means: OVN-Kubernetes gave the pod no address, or ovn-controller on the node is behind or cut off from its database.
    next: Check the ovnkube-node pod on this node for restarts and CPU use, then the OVN control plane's pods.
    command: [kubectl, get, pods, -A, -l, app=ovnkube-node, -o, wide]
    origin: ovn-kubernetes/ovn-kubernetes go-controller/pkg/cni
    hits:
      - "failed to configure pod interface: timed out waiting for OVS port binding (ovn-installed) for 0a:58:0a:80:02:07 [10.128.2.7/23]"
      - "failed to configure pod interface: timed out waiting for OVS flows"
      - "failed to get pod annotation: timed out waiting for annotations: context deadline exceeded"
    near_misses:
      - "ADD finished CNI request"

  - id: sandbox-network-failed
    match:
      - 'plugin type="<plugin>"<_*> failed (add)'
      - "failed to setup network for sandbox"
      - "failed to set up pod"
      - "failed to create pod network sandbox"
    during: [sandbox]
    rank: vague
    title: the network plugin[ {plugin}] could not give the pod a network
    means: The fault is in the node's network plugin, not in the pod. Other new pods on this node will fail too.
    next: Check the network plugin's pod on this node, and that /etc/cni/net.d holds only its file.
    command: [kubectl, get, pods, -A, -o, wide, --field-selector, "spec.nodeName={node}"]
    at_fault: node
    origin: containerd/containerd internal/cri/server/sandbox_run.go; cri-o/cri-o server/sandbox_network.go
    hits:
      - 'failed to setup network for sandbox "5be1": plugin type="bridge" failed (add): failed to make veth pair'
      - 'failed to setup network for sandbox "5be1": netplugin failed with no error message'
      - 'networkPlugin cni failed to set up pod "till-0_shop" network: exit status 2'
      - "failed to create pod network sandbox k8s_till-0_shop_0c7d_0(5be1): netplugin failed with no error message"
    near_misses:
      - "Pod sandbox changed, it will be killed and re-created."

  - id: sandbox-network-teardown-failed
    match:
      - "failed to destroy network for sandbox"
      - "failed to destroy network for pod sandbox"
      - "failed to teardown pod"
    rank: vague
    title: the network plugin cannot take the pod's network down
    means: A pod stays Terminating until the plugin has released its address, so the plugin on this node must work.
    next: Repair the network plugin's pod on this node. If the plugin was removed, delete its file in /etc/cni/net.d.
    command: [kubectl, get, pods, -A, -o, wide, --field-selector, "spec.nodeName={node}"]
    origin: containerd/containerd internal/cri/server/sandbox_stop.go; cri-o/cri-o server/sandbox_network.go
    hits:
      - 'failed to "KillPodSandbox" for "0c7d" with KillPodSandboxError: "failed to destroy network for sandbox \"5be1\": netplugin failed with no error message"'
      - "failed to destroy network for pod sandbox k8s_till-0_shop_0c7d_0(5be1): netplugin failed with no error message"
      - 'networkPlugin cni failed to teardown pod "till-0_shop" network: exit status 2'
    near_misses:
      - 'TearDown network for sandbox "5be1" successfully'

  - id: sandbox-image-missing
    match:
      - 'failed to get sandbox image "<image>"'
      - 'failed pulling image "<_>/pause:<_>"'
    title: the node cannot pull the pause image[ {image}], which every pod needs
    means: The runtime pulls this image itself, without the pod's pull secrets. The node cannot reach its registry, or cleaned the image away and cannot log in to fetch it again.
    next: The runtime pulls it without imagePullSecrets. Pull it on the node with the node's own login and pin it against garbage collection, or set sandbox_image in containerd's config.toml to a registry that the node can reach.
    command: [crictl, info]
    at_fault: node
    origin: containerd/containerd internal/cri/server/podsandbox/sandbox_run.go; Mirantis/cri-dockerd core/sandbox_helpers.go
    hits:
      - 'Failed to create pod sandbox: failed to get sandbox image "registry.k8s.io/pause:3.9": failed to pull image "registry.k8s.io/pause:3.9": dial tcp 10.0.0.9:443: i/o timeout'
      - 'Failed create pod sandbox: failed pulling image "k8s.gcr.io/pause:3.1": Error response from daemon: Get https://k8s.gcr.io/v2/: net/http: request canceled while waiting for connection'
    near_misses:
      - 'Pulled image "registry.k8s.io/pause:3.9"'

  - id: sandbox-runtime-handler-missing
    match:
      - 'no runtime for "<handler>" is configured'
      - "failed to find runtime handler <handler> from runtime list"
      - 'RuntimeHandler "<handler>" not supported'
    title: the node's runtime has no handler named {handler}
    means: The pod's RuntimeClass names a runtime that is not set up on this node.
    next: Add {handler} to the runtime's configuration and restart it (for NVIDIA, nvidia-ctk runtime configure), or give the RuntimeClass a nodeSelector for the nodes that have it.
    command: [kubectl, get, runtimeclasses]
    alone: always
    origin: containerd/containerd internal/cri/config/config.go; cri-o/cri-o internal/oci/oci.go
    hits:
      - 'Failed to create pod sandbox: failed to get sandbox runtime: no runtime for "nvidia" is configured'
      - "Failed to create pod sandbox: failed to find runtime handler kata from runtime list"
      - 'Failed to create pod sandbox: RuntimeHandler "gvisor" not supported'
    near_misses:
      - 'runtime for "nvidia" is configured'

  - id: sandbox-cgroup-driver-mismatch
    match:
      - "cri-o configured with systemd cgroup manager, but did not receive slice as parent"
      - "cgroup-parent for systemd cgroup should be a valid slice named as"
    title: the runtime uses the systemd cgroup driver, and the kubelet does not
    means: The two must manage cgroups the same way, or no pod can be made.
    next: Set cgroupDriver to systemd in the kubelet's configuration, and restart the kubelet.
    command: [grep, cgroupDriver, "/var/lib/kubelet/config.yaml"]
    alone: always
    at_fault: node
    origin: cri-o/cri-o internal/config/cgmgr; moby/moby daemon/daemon_unix.go
    hits:
      - "cri-o configured with systemd cgroup manager, but did not receive slice as parent: /kubepods/burstable/pod0c7d"
      - 'Error response from daemon: cgroup-parent for systemd cgroup should be a valid slice named as "xxx.slice"'
    near_misses:
      - "Using cgroup driver setting received from the CRI runtime"

  - id: sandbox-cgroups-leaked
    match:
      - "mkdir /sys/fs/cgroup/memory/<_>: cannot allocate memory"
      - "mkdir /sys/fs/cgroup/memory/<_>: no space left on device"
    during: [sandbox, container-start]
    title: the node's kernel can make no more memory cgroups
    means: Old kernels, 3.10 above all, leak a cgroup for each container until none is left. Neither memory nor disk is really short.
    next: Reboot the node. To stop it coming back, upgrade the kernel or boot with cgroup.memory=nokmem.
    command: [kubectl, get, nodes, -o, wide]
    at_fault: node
    origin: opencontainers/runc libcontainer/cgroups/fs/memory.go
    hits:
      - "applying cgroup configuration for process caused: mkdir /sys/fs/cgroup/memory/kubepods/pod0c7d/5be1: cannot allocate memory"
      - "applying cgroup configuration for process caused: mkdir /sys/fs/cgroup/memory/kubepods/pod0c7d: no space left on device"
    near_misses:
      - "mkdir /var/lib/kubelet/pods/0c7d: no space left on device"

  - id: sandbox-resolv-conf-missing
    match:
      - "open /run/systemd/resolve/resolv.conf: no such file or directory"
    title: the kubelet is set to a resolv.conf that the node does not have
    means: The kubelet's configuration comes from a machine with systemd-resolved, which does not run on this one.
    next: Start systemd-resolved on the node, or set resolvConf to /etc/resolv.conf in the kubelet's configuration.
    command: [systemctl, status, systemd-resolved]
    at_fault: node
    origin: kubernetes/kubernetes pkg/kubelet/network/dns/dns.go
    hits:
      - "Failed to create pod sandbox: open /run/systemd/resolve/resolv.conf: no such file or directory"
    near_misses:
      - "resolvConf: /run/systemd/resolve/resolv.conf"

  - id: sandbox-runtime-too-slow
    match:
      - "code = DeadlineExceeded desc = context deadline exceeded"
      - "operation timeout: context deadline exceeded"
    during: [sandbox]
    rank: vague
    title: the runtime did not make the pod's sandbox in time
    means: The runtime hangs, on an overloaded disk or in a call to the node's CNI program.
    next: Look at the node's load and disk latency, and at the runtime's journal for the step that hangs. Drain the node if other pods fail there too.
    command: [kubectl, describe, node, "{node}"]
    at_fault: node
    origin: kubernetes/kubernetes pkg/kubelet/kuberuntime/kuberuntime_sandbox.go
    hits:
      - "Failed to create pod sandbox: rpc error: code = DeadlineExceeded desc = context deadline exceeded"
      - 'Failed create pod sandbox: failed to create a sandbox for pod "till-0": operation timeout: context deadline exceeded'
    near_misses:
      - "Pod sandbox changed, it will be killed and re-created."

  - id: kube-proxy-conntrack-denied
    match:
      - "open /proc/sys/net/netfilter/nf_conntrack_max: permission denied"
    title: kube-proxy may not set nf_conntrack_max
    means: The node is itself a container (kind, k3d, minikube, LXC), and kernels from 5.12 on only let the host change this.
    next: Upgrade the tool that made the cluster, or set conntrack.maxPerCore to 0 in kube-proxy's ConfigMap.
    command: [kubectl, get, configmap, kube-proxy, -n, kube-system, -o, yaml]
    alone: always
    origin: kubernetes/kubernetes cmd/kube-proxy/app/conntrack.go
    hits:
      - "open /proc/sys/net/netfilter/nf_conntrack_max: permission denied"
    near_misses:
      - "Set sysctl 'net/netfilter/nf_conntrack_max' to 131072"

  - id: kube-proxy-rules-not-applied
    match:
      - "Failed to execute iptables-restore"
      - "nftables sync failed"
    title: kube-proxy cannot write its rules, so Services on this node go stale
    means: The kernel lacks a module that a rule needs, the node and kube-proxy use different iptables back ends, or another program holds the lock.
    next: Read which extension or line the error names, and load that module on the node. Use the kube-proxy version that goes with the cluster and the kernel.
    command: [kubectl, get, pods, -n, kube-system, -l, k8s-app=kube-proxy, -o, wide]
    origin: kubernetes/kubernetes pkg/proxy/iptables/proxier.go; kubernetes/kubernetes pkg/proxy/nftables/proxier.go
    hits:
      - 'Failed to execute iptables-restore: exit status 2: iptables-restore v1.8.9 (nf_tables): unknown option "--xor-mark"'
      - "nftables sync failed: /dev/stdin:2:1-20: Error: Could not process rule: Operation not supported"
    near_misses:
      - "Running iptables-restore"

  - id: iptables-table-missing
    match:
      - 'can''t initialize iptables table "<table>": Table does not exist'
    title: the node's kernel lacks the iptables table {table}
    means: The module is not loaded. Newer systems such as RHEL 8 and 9 use nftables, and a container cannot load the old modules itself.
    next: Load iptable_{table} on the node and list it in /etc/modules-load.d, or use an image that speaks iptables-nft.
    command: [lsmod]
    origin: netfilter iptables iptables/iptables.c
    hits:
      - "iptables v1.8.7 (legacy): can't initialize iptables table `nat': Table does not exist (do you need to insmod?)"
    near_misses:
      - "Using iptables Proxier"

  - id: iptables-extension-missing
    match:
      - "^iptables: No chain/target/match by that name"
      - "Extension <_> revision <_#> not supported, missing kernel module"
    rank: general
    alone: never
    title: iptables does not find a target, match or chain that a rule names
    means: As a rule the node's kernel has not loaded the module, such as xt_REDIRECT or xt_owner, and a container cannot load it. Scripts that delete old rules print the same when there are none.
    next: See which -j or -m the failed command has, then load its xt_ module on the node and list it in /etc/modules-load.d.
    command: [lsmod]
    origin: netfilter iptables libiptc/libiptc.c
    hits:
      - "iptables: No chain/target/match by that name."
      - "Warning: Extension REDIRECT revision 0 not supported, missing kernel module?"
    near_misses:
      - "Using iptables Proxier"

  - id: coredns-forwarding-loop
    match:
      - "plugin/loop: Loop (<_*>) detected for zone"
      - 'plugin/loop: Seen "<_*>" more than twice, loop detected'
      - "plugin/loop: Forwarding loop detected in"
    title: CoreDNS forwards queries to itself in a loop
    means: CoreDNS takes its upstream servers from the node, which names a local stub such as 127.0.0.53. Inside the pod that address is CoreDNS itself.
    next: Point the kubelet's resolvConf at the node's real resolv.conf (/run/systemd/resolve/resolv.conf), or name a real server in the Corefile's forward line, then restart CoreDNS. Keep the loop plugin.
    command: [kubectl, get, configmap, coredns, -n, kube-system, -o, yaml]
    alone: always
    at_fault: cluster-dns
    origin: coredns/coredns plugin/loop/loop.go
    hits:
      - 'plugin/loop: Loop (127.0.0.1:55953 -> :53) detected for zone ".", see https://coredns.io/plugins/loop#troubleshooting. Query: "HINFO 4547991504.3688648895."'
      - 'plugin/loop: Seen "HINFO IN 1180342956.6620917340." more than twice, loop detected'
      - 'plugin/loop: Forwarding loop detected in "." zone. Exiting.'
    near_misses:
      - "plugin/reload: Running configuration MD5 = 4e235fcc"

  - id: coredns-upstream-unreachable
    match:
      - "plugin/errors: <_*> read udp <_>-><upstream>: i/o timeout"
      - "plugin/errors: <_*> read udp <_>-><upstream>: read: connection refused"
      - "plugin/errors: <_*> read udp <_>-><upstream>: read: no route to host"
      - "plugin/errors: <_*> dial tcp <upstream>: i/o timeout"
      - "plugin/errors: <_*> dial udp <upstream>: connect: network is unreachable"
      - "unreachable backend: read udp <_>-><upstream>:"
    title: CoreDNS gets no answer from its upstream server {upstream}
    means: Names outside the cluster fail, while Service names still work. The server is wrong or down, or pods cannot get out of the node. A few HINFO timeouts at the start alone mean little.
    next: Query {upstream} from the node and from a pod. If only the pod fails, check masquerading, the node's firewall and NetworkPolicies for port 53; if both do, change the Corefile's forward line.
    command: [kubectl, get, configmap, coredns, -n, kube-system, -o, yaml]
    at_fault: cluster-dns
    origin: coredns/coredns plugin/errors/errors.go
    hits:
      - "[ERROR] plugin/errors: 2 example.com. A: read udp 10.244.0.3:41833->10.0.0.2:53: i/o timeout"
      - "plugin/errors: 2 example.com. A: read udp 10.244.0.3:41833->10.0.0.2:53: read: connection refused"
      - "plugin/errors: 2 example.com. A: read udp 10.244.0.3:41833->10.0.0.2:53: read: no route to host"
      - "plugin/errors: 2 example.com. A: dial tcp 10.0.0.2:53: i/o timeout"
      - "plugin/errors: 2 example.com. A: dial udp [2001:db8::53]:53: connect: network is unreachable"
      - "[ERROR] 2 example.com. A: unreachable backend: read udp 10.244.0.3:41833->10.0.0.2:53: i/o timeout"
    near_misses:
      - '[INFO] 10.244.0.7:41833 - 4121 "A IN example.com. udp 29 false 512" NOERROR qr,rd,ra 56 0.002s'

  - id: coredns-cannot-reach-api
    match:
      - 'plugin/ready: Still waiting on: "kubernetes"'
      - 'plugin/ready: Plugins not ready: "kubernetes"'
      - "starting server with unsynced Kubernetes API"
    rank: general
    title: CoreDNS cannot load Services from the API server
    means: For a few seconds at its start this is normal. If it lasts, pods on that node cannot reach the kubernetes Service's address, or CoreDNS may not list EndpointSlices.
    next: Check kube-proxy, the network plugin and the firewall on that node, and that the pod range does not overlap the nodes' network.
    command: [kubectl, get, pods, -n, kube-system, -o, wide]
    at_fault: api-server
    origin: coredns/coredns plugin/ready/ready.go; coredns/coredns plugin/kubernetes/kubernetes.go
    hits:
      - '[INFO] plugin/ready: Still waiting on: "kubernetes"'
      - '[INFO] plugin/ready: Plugins not ready: "kubernetes"'
      - "[WARNING] plugin/kubernetes: starting server with unsynced Kubernetes API"
    near_misses:
      - "[INFO] plugin/kubernetes: waiting for Kubernetes API before starting server"

  - id: coredns-corefile-invalid
    match:
      - "<_>Corefile:<line#> - Error during parsing"
      - "plugin/forward: no nameservers found"
      - "plugin/forward: not an IP address or file"
    title: CoreDNS cannot use its Corefile[ (line {line})]
    means: The Corefile has a mistake or a plugin that this version dropped, such as proxy, or it forwards to a resolv.conf that lists no server.
    next: Correct the Corefile in the coredns ConfigMap (proxy is now forward), or add a nameserver to the node's resolv.conf.
    command: [kubectl, get, configmap, coredns, -n, kube-system, -o, yaml]
    alone: always
    at_fault: cluster-dns
    origin: coredns/coredns plugin/forward/setup.go; coredns/caddy caddyfile/dispenser.go
    hits:
      - "/etc/coredns/Corefile:10 - Error during parsing: Unknown directive 'proxy'"
      - "plugin/forward: no nameservers found"
      - 'plugin/forward: not an IP address or file: "dns.example.com"'
    near_misses:
      - "plugin/reload: Running configuration SHA512 = 591cf328"

  - id: cluster-dns-lookup-fails
    match:
      - "nslookup: can't resolve 'kubernetes<_*>'"
      - "server can't find kubernetes.default<_*>: SERVFAIL"
    rank: general
    title: the pod cannot look up the cluster's own service name
    means: The DNS pods are not ready, the pod cannot reach them, or the kubelet hands out another DNS address. Some BusyBox versions fail this test on a healthy cluster.
    next: Check that kube-dns has endpoints, then ask one DNS pod's address directly with dig. If that works, the fault is in kube-proxy.
    command: [kubectl, get, endpoints, kube-dns, -n, kube-system]
    alone: always
    at_fault: cluster-dns
    origin: BusyBox networking/nslookup.c; Kubernetes, "Debugging DNS Resolution"
    hits:
      - "nslookup: can't resolve 'kubernetes.default'"
      - "** server can't find kubernetes.default.svc.cluster.local: SERVFAIL"
    near_misses:
      - "Name: kubernetes.default.svc.cluster.local"

  - id: kube-dns-cannot-reach-api
    match:
      - "Waiting for services and endpoints to be initialized from apiserver"
    title: kube-dns cannot list services from the API server
    means: It serves nothing until it has them. Its route to the kubernetes service is broken, or its token is refused.
    next: Check kube-proxy and the network plugin on that node, and that the node forwards packets (iptables -P FORWARD).
    command: [kubectl, get, endpoints, kubernetes, -n, default]
    at_fault: api-server
    origin: kubernetes/dns pkg/dns/dns.go
    hits:
      - "Waiting for services and endpoints to be initialized from apiserver"
    near_misses:
      - "Initialized services and endpoints from apiserver"

  - id: dnsmasq-overloaded
    match:
      - "Maximum number of concurrent DNS queries reached"
    title: dnsmasq drops queries, since too many wait for an answer
    means: Its upstream server is slow or points back at it, or there are too few DNS pods.
    next: Check the name servers in the node's resolv.conf, then add replicas or raise --dns-forward-max.
    at_fault: cluster-dns
    origin: dnsmasq src/forward.c
    hits:
      - "Maximum number of concurrent DNS queries reached (max: 150)"
    near_misses:
      - "dnsmasq: started, version 2.78 cachesize 1000"

  - id: calico-wrong-address
    match:
      - "is already using the IPv4 address <_>"
      - "Unable to auto-detect an IPv4 address"
      - "Couldn't autodetect an IPv4 address"
    title: Calico finds no address of its own for this node
    means: By default it takes the first interface, which may be a bridge with the same address on every node. A renamed node also leaves its address taken.
    next: Set IP_AUTODETECTION_METHOD to kubernetes-internal-ip or the right interface, and delete Calico's record of a node that is gone.
    alone: always
    origin: projectcalico/calico node/pkg/lifecycle/startup
    hits:
      - "Calico node 'elm' is already using the IPv4 address 192.0.2.9."
      - "Unable to auto-detect an IPv4 address"
      - "Couldn't autodetect an IPv4 address"
    near_misses:
      - "Using autodetected IPv4 address on interface eth0"

  - id: flannel-cannot-reach-store
    match:
      - "Failed to create SubnetManager"
      - "failed to retrieve network config"
      - "Couldn't fetch network config"
    rank: general
    title: flannel cannot read its network configuration
    means: It reads it from the API server by way of kube-proxy, or in old setups from a key in etcd.
    next: Check kube-proxy on that node and flannel's RBAC. With etcd, write the config key under flannel's prefix, in the API version that it reads.
    alone: always
    origin: flannel-io/flannel main.go
    hits:
      - "Failed to create SubnetManager: error retrieving pod spec for 'kube-flannel/flannel-x2'"
      - "failed to retrieve network config: 100: Key not found (/coreos.com)"
      - "Couldn't fetch network config: 100: Key not found (/coreos.com)"
    near_misses:
      - "Created subnet manager: Kubernetes Subnet Manager - elm"

  - id: overlay-device-unsupported
    match:
      - "Error registering network: operation not supported"
      - "Error registering network: failed to configure interface flannel.<_#>"
    title: flannel cannot set up its VXLAN device
    means: The kernel has no vxlan module, as on some Raspberry Pi images, or a device from an earlier network is left.
    next: Install and load the vxlan module, or remove the old device with ip link delete flannel.1.
    alone: always
    origin: flannel-io/flannel main.go
    hits:
      - "Error registering network: operation not supported"
      - "Error registering network: failed to configure interface flannel.1: link has incompatible addresses"
    near_misses:
      - "VXLAN config: VNI=1 Port=0"

  - id: cni-device-left-over
    match:
      - "container veth name provided (<_>) already exists"
      - "failed to add route <_*>: file exists"
    title: the pod's interface or route is already there
    means: Two network plugins set up the same pod, or an earlier try left them behind.
    next: Keep one plugin's file in /etc/cni/net.d on the node, and delete the pod.
    origin: containernetworking/plugins pkg/ip/link_linux.go
    hits:
      - "container veth name provided (eth0) already exists"
      - "failed to add route 10.244.0.0/16: file exists"
    near_misses:
      - "Adding route 10.244.0.0/16"

  - id: cni-config-invalid
    match:
      - "Error loading CNI config list file <path>:"
      - "Error loading CNI config file <path>:"
      - "failed to load CNI config list file <path>:"
    title: the network plugin's file {path} cannot be read
    means: It is empty, cut short or not valid JSON.
    next: Correct or remove the file, and restart the plugin's pod on that node so that it writes it anew.
    alone: always
    at_fault: node
    origin: kubernetes/kubernetes pkg/kubelet/dockershim/network/cni/cni.go; containerd/go-cni opts.go
    hits:
      - "Error loading CNI config list file /etc/cni/net.d/10-net.conflist: error parsing configuration list"
      - "Error loading CNI config file /etc/cni/net.d/10-net.conf: error parsing configuration"
      - "failed to load CNI config list file /etc/cni/net.d/10-net.conflist: unexpected end of JSON input"
    near_misses:
      - "Using CNI configuration file /etc/cni/net.d/10-net.conflist"

  - id: host-port-in-use
    match:
      - "cannot open hostport <port#> for pod"
      - "Bind for <_>:<port#> failed: port is already allocated"
      - 'can''t open "nodePort for <_>" (:<port#>/'
    title: port {port} of the machine is already taken
    means: Another container, or a program outside Kubernetes, listens on it, which the scheduler cannot know.
    next: Find the holder of port {port} on that machine, and stop it or choose another port.
    command: [ss, -ltnp]
    alone: always
    origin: kubernetes/kubernetes pkg/kubelet/dockershim/network/hostport; kubernetes/kubernetes pkg/proxy/iptables/proxier.go; moby/moby libnetwork/portallocator
    hits:
      - "cannot open hostport 80 for pod till-0: listen tcp :80: bind: address already in use"
      - "Bind for 0.0.0.0:80 failed: port is already allocated"
      - 'can''t open "nodePort for shop/till:" (:30080/tcp), skipping this nodePort'
    near_misses:
      - 'Opened local port "nodePort for shop/till:" (:30080/tcp)'

  - id: iptables-lock-held
    match:
      - "Another app is currently holding the xtables lock"
    rank: general
    title: another program holds the node's iptables lock
    means: kube-proxy, the network plugin and the runtime take turns. With many rules each turn is long.
    next: Have every caller pass -w and mount /run/xtables.lock. With thousands of services, use kube-proxy's nftables or IPVS mode.
    origin: netfilter iptables/xshared.c
    hits:
      - "Another app is currently holding the xtables lock"
    near_misses:
      - "Acquired xtables lock"

  - id: sandbox-died-early
    match:
      - 'failed to Statfs "/proc/<_>/ns/net": no such file or directory'
      - "Unexpected command output nsenter: cannot open"
    rank: general
    title: the pod's sandbox had ended when its network was looked at
    means: The network plugin is not at fault, and nsenter is not missing. For a deleted pod this is noise; for a new one, the pause container was killed, mostly by a tiny memory limit.
    next: If the pod does not start, check the unit of its memory limit (Mi, not m) and the node's kernel log for OOM kills.
    command: [kubectl, describe, pod, "{pod}", -n, "{namespace}"]
    origin: kubernetes/kubernetes pkg/kubelet/dockershim/docker_sandbox.go; containernetworking/plugins pkg/ns
    hits:
      - 'NetworkPlugin cni failed to set up pod "till-0_shop" network: failed to Statfs "/proc/811/ns/net": no such file or directory'
      - 'NetworkPlugin cni failed on the status hook for pod "till-0_shop": Unexpected command output nsenter: cannot open : No such file or directory'
    near_misses:
      - "Pod sandbox created"

  - id: kube-proxy-node-name-differs
    match:
      - 'Failed to retrieve node info: nodes "<missing_node>" not found'
      - 'Can''t get Node "<missing_node>", assuming iptables proxy, err: nodes'
    title: kube-proxy looks for a node named {missing_node}, which is not registered
    means: It goes by the host name, and the kubelet registered another. Most services work, but those with externalTrafficPolicy Local do not.
    next: Give kube-proxy --hostname-override with the node's name, from spec.nodeName.
    command: [kubectl, get, nodes]
    origin: kubernetes/kubernetes cmd/kube-proxy/app/server.go
    hits:
      - 'Failed to retrieve node info: nodes "elm" not found'
      - 'Can''t get Node "elm", assuming iptables proxy, err: nodes "elm" not found'
    near_misses:
      - "Successfully retrieved node IP: 192.0.2.9"

  - id: kube-proxy-lacks-ipvs
    match:
      - "IPVS proxier will not be used because the following required kernel modules are not loaded"
      - "can't use the IPVS proxier"
    title: kube-proxy cannot use IPVS on this node
    means: The kernel modules or ipset are missing. Old versions fall back to iptables, and new ones exit.
    next: Load ip_vs, ip_vs_rr, ip_vs_wrr, ip_vs_sh and nf_conntrack at boot, and install ipset.
    alone: always
    origin: kubernetes/kubernetes pkg/proxy/ipvs
    hits:
      - "IPVS proxier will not be used because the following required kernel modules are not loaded"
      - "can't use the IPVS proxier"
    near_misses:
      - "Using ipvs Proxier"

  - id: coredns-answers-servfail
    match:
      - '" SERVFAIL qr,rd'
      - "status: SERVFAIL"
    rank: general
    title: "DNS answers SERVFAIL: CoreDNS gets no good answer from upstream"
    means: "Its forwarders cannot be reached or refuse the query. For cluster names, it has not synced with the API server."
    next: "Query the node's nameservers from a pod. If only pods fail, check masquerading and firewalls for port 53; otherwise change the Corefile's forward line."
    command: [kubectl, get, configmap, coredns, -n, kube-system, -o, yaml]
    alone: always
    origin: "coredns/coredns plugin/log/log.go; ISC BIND, dig and nslookup"
    hits:
      - '10.4.0.9:4100 - 31 "A IN example.com. udp 56 false 512" SERVFAIL qr,rd 56 2.0s'
      - "status: SERVFAIL"
    near_misses:
      - "status: NOERROR"

  - id: bpf-program-refused
    match:
      - "Failed to load program"
      - "Failed to compile bpf"
      - "failed to load BPF program"
      - "BPF template object creation failed"
    during: [unknown-error]
    rank: general
    title: "the node's kernel does not take its BPF program"
    means: "The kernel is too old or too new for this version, or lacks a BPF option."
    next: "Compare the node's kernel with this version's requirements, and read the verifier's lines above. Upgrade the one that is behind."
    command: [kubectl, get, nodes, -o, wide]
    origin: "cilium/cilium pkg/datapath/loader"
    hits:
      - "Failed to load program"
      - "Failed to compile bpf"
      - "failed to load BPF program"
      - "BPF template object creation failed"
    near_misses:
      - "BPF program loaded"

  - id: cilium-has-no-device
    match:
      - "unable to determine direct routing device"
    during: [unknown-error]
    title: "Cilium cannot tell which interface leads to the other nodes"
    means: "The node has several, or none with the node's address."
    next: "Set devices, or directRoutingDevice, to the node's main interface."
    origin: "cilium/cilium pkg/datapath/linux/devices.go"
    hits:
      - "unable to determine direct routing device"
    near_misses:
      - "Direct routing device detected"

  - id: netlink-answer-too-long
    match:
      - "Unable to list local IPv4 addresses<_*>message too long"
      - "netlink receive: message too long"
      - "netlink receive: no buffer space available"
    during: [unknown-error]
    title: "the kernel's answer about the node's interfaces does not fit the program's buffer"
    means: "The node has very many interfaces, addresses or virtual functions, or an unusual kernel."
    next: "Compare ip addr and the kernel version with a node that works, and try a newer version of the program or the kernel."
    origin: "vishvananda/netlink nl/nl_linux.go; cilium/cilium daemon/cmd/datapath.go"
    hits:
      - "Unable to list local IPv4 addresses: message too long"
      - "netlink receive: message too long"
      - "netlink receive: no buffer space available"
    near_misses:
      - "listed local addresses"
