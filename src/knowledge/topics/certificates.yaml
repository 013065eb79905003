# cert-manager, and the ACME servers that it talks to.
apiVersion: kubewake/v1
kind: Knowledge
causes:
  - id: certificate-not-issued-yet
    match:
      - "Issuing certificate as Secret does not exist"
      - "Waiting on certificate issuance from order"
      - 'Waiting for CertificateRequest "<_>" to complete'
    rank: vague
    title: cert-manager has asked for the certificate and has not got it yet
    means: This is usual for a few minutes. If it lasts, the reason is further down the chain of CertificateRequest, Order and Challenge.
    next: Read the reason of the Challenge. If there is none, look at the CertificateRequest and whether its issuer is ready.
    command: [kubectl, describe, "certificaterequests,orders.acme.cert-manager.io,challenges", -n, "{namespace}"]
    alone: never
    origin: cert-manager/cert-manager internal/controller/certificates/policies/checks.go; cert-manager/cert-manager pkg/controller/certificaterequests/acme/acme.go
    hits:
      - "Issuing certificate as Secret does not exist"
      - 'Waiting on certificate issuance from order shop/web-tls-1-2201: "pending"'
      - 'Waiting for CertificateRequest "web-tls-1" to complete'
    near_misses:
      - "Certificate is up to date and has not expired"

  - id: certificate-issuer-missing
    match:
      - 'Referenced "<issuer_kind>" not found: <_> "<issuer>" not found'
    title: the {issuer_kind} {issuer} does not exist
    means: issuerRef means an Issuer in the certificate's own namespace, unless its kind says ClusterIssuer.
    next: Correct the name and kind in issuerRef. On an Ingress, a ClusterIssuer is named with the annotation cert-manager.io/cluster-issuer.
    command: [kubectl, get, "issuers,clusterissuers", -A]
    origin: cert-manager/cert-manager pkg/controller/certificaterequests/sync.go
    hits:
      - 'Referenced "Issuer" not found: issuer.cert-manager.io "acme" not found'
    near_misses:
      - "Certificate request has been approved by cert-manager.io"

  - id: certificate-issuer-not-ready
    match:
      - "Referenced issuer does not have a Ready status condition"
      - "Failed to register ACME account"
      - "Failed to verify ACME account"
    rank: vague
    title: the certificate's issuer is not ready
    means: Nothing is issued until it is. An ACME issuer needs a real e-mail address and a way out to the ACME server; a CA issuer needs its Secret.
    next: Read the issuer's Ready condition, and correct its email, server or Secret.
    command: [kubectl, describe, "issuers,clusterissuers", -A]
    origin: cert-manager/cert-manager pkg/controller/certificaterequests/sync.go; cert-manager/cert-manager pkg/issuer/acme/setup.go
    hits:
      - "Referenced issuer does not have a Ready status condition"
      - "Failed to register ACME account: 400 urn:ietf:params:acme:error:invalidContact"
      - "Failed to verify ACME account: 503"
    near_misses:
      - "The ACME account was registered with the ACME server"

  - id: acme-http-challenge-wrong-answer
    match:
      - "wrong status code '<status#>', expected '200'"
      - "did not get expected response when querying endpoint"
      - 'did not get expected response "<_>" when querying endpoint'
    title: the HTTP-01 challenge's address is answered by something other than its solver[ ({status})]
    means: cert-manager fetches the challenge itself before it asks the ACME server. The request arrives somewhere, but not at the solver pod.
    next: Set the solver's ingressClassName to the controller that serves the host, check where the host's DNS points, and keep rewrites and logins off /.well-known/acme-challenge/.
    command: [kubectl, get, "challenges,ingresses", -A]
    origin: cert-manager/cert-manager pkg/issuer/acme/http/http.go
    hits:
      - "Waiting for HTTP-01 challenge propagation: wrong status code '404', expected '200'"
      - 'did not get expected response when querying endpoint, expected "abc" but got: <html>'
      - 'did not get expected response "abc" when querying endpoint'
    near_misses:
      - "reachability test succeeded"

  - id: acme-http-challenge-unreachable
    match:
      - "failed to perform self check GET request 'http://<host>/<_>'"
    title: cert-manager cannot reach {host} to test the HTTP-01 challenge
    means: The test runs from inside the cluster. The name does not resolve there, port 80 is closed, or the load balancer cannot be reached from behind itself.
    next: Check that {host} resolves to the ingress from a pod and that port 80 is open. If it only fails from inside, give it an internal DNS answer or use DNS-01.
    command: [kubectl, describe, challenges, -A]
    origin: cert-manager/cert-manager pkg/issuer/acme/http/http.go
    hits:
      - "Waiting for HTTP-01 challenge propagation: failed to perform self check GET request 'http://shop.example.com/.well-known/acme-challenge/abc': dial tcp 192.0.2.40:80: connect: connection timed out"
    near_misses:
      - "running self check multiple times to ensure challenge has propagated"

  - id: acme-dns-challenge-not-visible
    match:
      - 'DNS record for "<host>" not yet propagated'
    title: the DNS-01 record for {host} cannot be seen yet
    means: This is usual for a few minutes. If it lasts, the record went into a zone that is not the public one, or the cluster's DNS sees a private zone of the same name.
    next: Look up the TXT record from outside. If it is there, give cert-manager --dns01-recursive-nameservers-only and a public resolver in --dns01-recursive-nameservers.
    command: [dig, TXT, "_acme-challenge.{host}"]
    origin: cert-manager/cert-manager pkg/issuer/acme/dns/dns.go
    hits:
      - 'Waiting for DNS-01 challenge propagation: DNS record for "shop.example.com" not yet propagated'
    near_misses:
      - "ACME DNS01 validation record propagated"

  - id: acme-no-solver
    match:
      - "no configured challenge solvers can be used for this challenge"
    title: the issuer has no solver for one of the certificate's names
    means: A wildcard name needs a DNS-01 solver, and a solver's selector must cover the name.
    next: Add a dns01 solver to the issuer, or widen the selector of the one that it has.
    command: [kubectl, describe, "issuers,clusterissuers", -A]
    alone: always
    origin: cert-manager/cert-manager pkg/controller/acmeorders/util.go
    hits:
      - "Failed to determine a valid solver configuration for the set of domains on the Order: no configured challenge solvers can be used for this challenge"
    near_misses:
      - "selecting solver due to match all selector"

  - id: acme-rate-limited
    match:
      - "urn:ietf:params:acme:error:rateLimited"
    title: the ACME server's rate limit has been reached
    means: Let's Encrypt issues five certificates a week for the same names. Deleting the Secret or rebuilding the cluster uses them up, and failed validations have a limit too.
    next: Wait until the time in the message, test against the staging server, and keep the TLS Secret between deployments.
    command: [kubectl, get, certificates, -A]
    alone: always
    origin: letsencrypt/boulder probs/probs.go
    hits:
      - "Failed to create Order: 429 urn:ietf:params:acme:error:rateLimited: too many certificates already issued for this exact set of domains"
    near_misses:
      - "Created Order resource shop/web-tls-1-2201"

  - id: acme-validation-failed
    match:
      - "urn:ietf:params:acme:error:connection"
      - "urn:ietf:params:acme:error:unauthorized"
      - "urn:ietf:params:acme:error:dns"
      - "urn:ietf:params:acme:error:caa"
    title: the ACME server could not confirm from outside that the domain is yours
    means: Public DNS, a firewall or a CAA record gives the ACME server another answer than the one that is set up for it.
    next: Check the name's public A, AAAA and CAA records, and that port 80 is open to the whole internet.
    alone: always
    origin: letsencrypt/boulder probs/probs.go
    hits:
      - "acme: authorization error for shop.example.com: 400 urn:ietf:params:acme:error:connection: Timeout during connect (likely firewall problem)"
      - "403 urn:ietf:params:acme:error:unauthorized: Invalid response from http://shop.example.com: 404"
      - "400 urn:ietf:params:acme:error:dns: no valid A records found for shop.example.com"
      - "403 urn:ietf:params:acme:error:caa: CAA record for example.com prevents issuance"
    near_misses:
      - 'Domain "shop.example.com" verified with "HTTP-01" validation'

  - id: acme-dns-zone-not-found
    match:
      - "Could not find the start of authority"
      - "is not permitted in zone <_>"
      - "not found in Route 53 for domain"
      - "No matching GoogleCloud domain found for domain"
    title: cert-manager does not find the DNS zone for the challenge's record
    means: It asks DNS for the zone and then looks for it in the solver's account. A private zone of the same name, or the wrong account, misleads it.
    next: Check the solver's account and zone. With split DNS, set --dns01-recursive-nameservers to public servers, and --dns01-recursive-nameservers-only.
    command: [kubectl, describe, challenges, -A]
    alone: always
    origin: cert-manager/cert-manager pkg/issuer/acme/dns
    hits:
      - "Could not find the start of authority for _acme-challenge.shop.example.com."
      - "Error presenting challenge: InvalidChangeBatch: RRSet with DNS name shop.example.com. is not permitted in zone example.org."
      - "zone example.com. not found in Route 53 for domain _acme-challenge.example.com."
      - "No matching GoogleCloud domain found for domain example.com."
    near_misses:
      - "presenting DNS01 challenge for domain"

  - id: acme-solver-webhook-not-found
    match:
      - "Error presenting challenge: the server could not find the requested resource"
      - "the server could not find the requested resource <_*>logger=cert-manager/challenges"
    unless:
      - "requested resource (<_> ingresses.<_>"
      - "requested resource (<_> httproutes.<_>"
    title: cert-manager does not find the DNS-01 webhook that the issuer names
    means: cert-manager calls the solver through the API server, under the issuer's groupName and solverName. Nothing is served under those names.
    next: Compare groupName and solverName in the issuer with the webhook's own, and check that its APIService exists and is Available.
    command: [kubectl, get, apiservices]
    alone: always
    origin: cert-manager/cert-manager pkg/issuer/acme/dns/webhook/webhook.go
    hits:
      - "Error presenting challenge: the server could not find the requested resource (post dns.acme.example.com)"
      - "re-queuing item due to error processing: the server could not find the requested resource key=shop/till logger=cert-manager/challenges"
    near_misses:
      - "Error presenting challenge: the server could not find the requested resource (post ingresses.extensions)"
      - "Error presenting challenge: the provider refused"

  - id: acme-challenge-not-presented
    match:
      - "Error presenting challenge"
    rank: vague
    title: cert-manager cannot put the challenge in place
    means: The DNS provider or its webhook refused the record, or the solver's pod or Ingress could not be made.
    next: "Check the issuer's solver: its credentials and their rights, and for a webhook its groupName and solverName."
    command: [kubectl, describe, challenges, -A]
    alone: always
    origin: cert-manager/cert-manager pkg/controller/acmechallenges/sync.go
    hits:
      - "Error presenting challenge: the provider refused"
    near_misses:
      - "Presented challenge using DNS-01 challenge mechanism"

  - id: acme-certificate-not-obtained
    match:
      - "Unable to obtain ACME certificate for domains"
    rank: vague
    title: "Traefik cannot get a certificate from its ACME server"
    means: "The challenge fails, as a rule because the name does not lead to this Traefik from outside."
    next: "Check that the name's public DNS record points at the load balancer, and that port 80 or 443 reaches the challenge's entry point."
    origin: "traefik/traefik pkg/provider/acme/provider.go"
    hits:
      - "Unable to obtain ACME certificate for domains"
    near_misses:
      - "Certificates obtained for domains"
