//! Moves an observation to other lines. A worker that reads a part of a list does not know where that part begins.

use super::{
    Endpoints, Fact, ObjectSnapshot, Observation, Place, PodSnapshot, PodSpec, Process, Spec,
};

type Visit<'a> = &'a mut dyn FnMut(&mut Place);

impl Observation {
    /// Adds `lines` to every place in it.
    pub fn move_down(&mut self, lines: u32) {
        let visit: Visit = &mut |place| {
            // A part that was not shown has no line.
            if place.line > 0 {
                place.line = place.line.saturating_add(lines);
            }
        };
        visit(&mut self.place);
        match &mut self.fact {
            Fact::Object(snapshot) => in_object(snapshot, visit),
            Fact::Pod(snapshot) => in_pod(snapshot, visit),
            Fact::Configuration(configuration) => {
                for setting in &mut configuration.settings {
                    visit(&mut setting.place);
                }
            }
            Fact::Process(Process::LastLines(lines)) => {
                for (place, _) in lines {
                    visit(place);
                }
            }
            Fact::Event(_)
            | Fact::ListedInFull(_)
            | Fact::Condition(_)
            | Fact::ReconcileError(_)
            | Fact::Lead(_)
            | Fact::Process(_) => {}
        }
    }
}

fn in_pod(pod: &mut PodSnapshot, visit: Visit) {
    if let Some(reason) = &mut pod.reason {
        visit(&mut reason.place);
    }
    for container in &mut pod.containers {
        for state in container.state.iter_mut().chain(&mut container.last_state) {
            visit(&mut state.place);
        }
    }
}

fn in_object(object: &mut ObjectSnapshot, visit: Visit) {
    visit(&mut object.labels.place);
    visit(&mut object.selector.place);
    if let Some(deletion) = &mut object.deletion {
        visit(&mut deletion.place);
    }
    for field in &mut object.fields {
        visit(&mut field.place);
    }
    if let Some(spec) = &mut object.spec {
        in_spec(spec, visit);
    }
}

fn in_spec(spec: &mut Spec, visit: Visit) {
    match spec {
        Spec::Pod(pod) => in_pod_spec(pod, visit),
        Spec::Workload(workload) => {
            if let Some((_, place)) = &mut workload.replicas {
                visit(place);
            }
            visit(&mut workload.template_labels.place);
            in_pod_spec(&mut workload.template, visit);
        }
        Spec::Service(service) => {
            for port in &mut service.ports {
                visit(&mut port.place);
            }
            if let Some(Endpoints { place, .. }) = &mut service.endpoints {
                visit(place);
            }
        }
        Spec::Endpoints(endpoints) => visit(&mut endpoints.place),
        Spec::Claim(storage) | Spec::Volume(storage) => {
            if let Some((_, place)) = &mut storage.class {
                visit(place);
            }
        }
        Spec::Quota(uses) => {
            for used in uses {
                visit(&mut used.place);
            }
        }
    }
}

fn in_pod_spec(pod: &mut PodSpec, visit: Visit) {
    for container in &mut pod.containers {
        for port in &mut container.ports {
            visit(&mut port.place);
        }
        for probe in &mut container.probes {
            visit(&mut probe.place);
        }
        for address in &mut container.addresses {
            visit(&mut address.place);
        }
    }
}
