#!/bin/sh
# Captures events, objects and logs from a Kubernetes cluster into one archive for kubewake.
# It only reads, with `kubectl get` and `kubectl logs`, and never asks for Secrets. Logs and pods' environment variables
# go in as they are, so keep the archive private.
set -u

usage='Usage: sh kubewake-capture.sh [OPTION]...
  -n, --namespace NAME   capture this namespace, by default the current one; may be repeated
  -A, --all-namespaces   capture the whole cluster
  --context NAME         use this context of the kubeconfig
  --since DURATION       take only this much of each log, such as 30m or 2h
  --also RESOURCE        list this too, such as certificates.cert-manager.io; may be repeated'

namespaced='deployments.apps replicasets.apps statefulsets.apps daemonsets.apps controllerrevisions.apps jobs.batch
  cronjobs.batch horizontalpodautoscalers.autoscaling services endpointslices.discovery.k8s.io persistentvolumeclaims
  resourcequotas events pods leases.coordination.k8s.io'
cluster_wide='persistentvolumes storageclasses.storage.k8s.io apiservices.apiregistration.k8s.io nodes'
logs_at_once=8

# Prints NAMESPACE/POD/CONTAINER/current or /previous for each log that exists.
# shellcheck disable=SC2016 # The variables are the template's.
list_logs='{{range .items}}{{$pod := printf "%s/%s" .metadata.namespace .metadata.name}}
  {{range $field, $statuses := .status}}{{if eq $field "initContainerStatuses" "containerStatuses"}}{{range $statuses}}
    {{if not .state.waiting}}{{$pod}}/{{.name}}/current{{end}}
    {{if .lastState.terminated}}{{$pod}}/{{.name}}/previous{{end}}
  {{end}}{{end}}{{end}}{{end}}'

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*" && exit 2; }
matches() { printf '%s' "$1" | tr '\n' ' ' | grep -Eqx "$2"; }
kube() { kubectl --context="$context" --request-timeout=2m "$@"; }

# skip WHAT ERROR: as an item of a list, the error is prose to kubewake, and no fault of the cluster.
skip() { printf -- '- Skipped %s: %s\n' "$1" "$(printf '%s\n' "$2" | tail -n 1)" | tee -a "$folder/skipped.md" >&2; }

# save FILE ARGUMENT...: the first line is the command, which tells kubewake whose log it is, or that a list is whole.
save() {
  file=$folder/$1
  shift
  mkdir -p "${file%/*}" && echo "# kubectl $*" >"$file" || return
  if ! error=$(kube "$@" 2>&1 >>"$file"); then
    rm -f "$file"
    skip "$*" "$error"
  fi
}

# save_log NAMESPACE/POD/CONTAINER/RUN
save_log() {
  IFS=/ read -r namespace pod container run <<END
$1
END
  set -- logs "$pod" --container="$container" --namespace="$namespace" --timestamps ${since:+"--since=$since"}
  case $run in
  current) save "pods/logs/$namespace/$pod/$container.log" "$@" ;;
  previous) save "pods/logs/$namespace/$pod/$container.previous.log" "$@" --previous ;;
  esac
}

scopes='' context='' since='' also=''
while [ $# -gt 0 ]; do
  case $1 in
  -h | --help) echo "$usage" && exit ;;
  -A | --all-namespaces) scopes=--all-namespaces && shift && continue ;;
  --*=*) option=${1%%=*} value=${1#*=} && shift ;;
  -n | --*) option=$1 value=${2:-} && shift && [ $# -gt 0 ] && shift ;;
  *) fail "Unknown argument $1. $usage" ;;
  esac
  case $option in
  -n | --namespace)
    matches "$value" '[a-z0-9][a-z0-9-]*' || fail "$option needs a namespace's name."
    [ "$scopes" = --all-namespaces ] || scopes="$scopes --namespace=$value"
    ;;
  --context)
    [ -n "$value" ] || fail "--context needs a context's name."
    context=$value
    ;;
  --since)
    matches "$value" '([0-9]+[hms])+' || fail '--since needs a duration such as 30m or 2h.'
    since=$value
    ;;
  --also)
    matches "$value" '[a-z][a-z0-9.-]*' || fail '--also needs one resource, in lower case.'
    matches "$value" 'secrets?(\..*)?' && fail 'Secrets are never captured.'
    also="$also $value"
    ;;
  *) fail "Unknown option $option. $usage" ;;
  esac
done

command -v kubectl >/dev/null || fail 'kubectl is not on PATH.'
# The context is fixed now, so that switching it in another terminal cannot mix two clusters.
context=${context:-$(kubectl config current-context 2>/dev/null)}
kube version >/dev/null || fail 'Nothing was captured: kubectl cannot reach the cluster.'
if [ -z "$scopes" ]; then
  current=$(kube config view --minify --output='jsonpath={.contexts[0].context.namespace}')
  scopes=--namespace=${current:-default}
fi

umask 077
name=capture-$(date -u +%Y%m%dT%H%M%SZ)
work=$(mktemp -d) || exit 2
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM
folder=$work/$name
mkdir "$folder" || exit 2

# Logs take longest, so they come first. Beside newer logs, a lease would look as if nobody had renewed it.
for scope in $scopes; do
  say "Capturing logs: $scope in context $context"
  if ! logs=$(kube get pods "$scope" --output=go-template="$list_logs" 2>"$work/error"); then
    skip "logs $scope" "$(cat "$work/error")"
    continue
  fi
  started=0
  for log in $logs; do
    save_log "$log" &
    started=$((started + 1))
    [ $((started % logs_at_once)) = 0 ] && wait
  done
  wait
done

say 'Capturing events and objects'
for scope in $scopes; do
  for resource in $also $namespaced; do
    save "objects/${scope#--}/$resource.yaml" get "$resource" "$scope" --output=yaml
  done
done
[ -n "$(find "$folder" -name '*.yaml')" ] || fail 'Nothing was captured. Name a namespace that you may read with -n.'
for resource in $cluster_wide; do
  save "objects/$resource.yaml" get "$resource" --output=yaml
done
# Nodes' events are kept in the default namespace.
if [ "$scopes" != --all-namespaces ]; then
  save objects/node-events.yaml get events --namespace=default --field-selector=involvedObject.kind=Node --output=yaml
fi

# COPYFILE_DISABLE keeps macOS from adding a hidden file beside each one.
COPYFILE_DISABLE=1 tar -czf "$name.tar.gz" -C "$work" "$name" || fail "Cannot write $name.tar.gz in $PWD."
say 'Done. Drop this file on the page, or give it to the command:'
echo "$name.tar.gz"
