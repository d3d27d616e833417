//! A server that runs out of descriptors, or of room for a save, fails that call and serves on.

use std::fs;
use std::sync::mpsc::{self, Receiver};

use partita::*;
use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

use crate::support::*;

/// `None` lifts it to the hard limit.
fn limit(server: &Process, resource: Resource, current: Option<u64>) {
    let maximum = getrlimit(resource).maximum;
    prlimit(Some(server.id()), resource, Rlimit { current: current.or(maximum), maximum }).unwrap();
}

/// A federate that does its part of a save, and the names of its callbacks.
fn saver(address: &str) -> (Ambassador, Receiver<&'static str>) {
    let (rti, (sender, callbacks)) = (Ambassador::new(Edition::Ieee2010), mpsc::channel());
    let handler = move |rti: &Ambassador, callback: &Callback| match callback {
        Callback::InitiateFederateSave { .. } => {
            rti.federate_save_begun().and(rti.federate_save_complete(true))
        }
        _ => sender.send(callback.name()).or(Ok(())),
    };
    rti.connect(handler, CallbackModel::Immediate, address).unwrap();
    let model = Module { designator: "model".into(), content: MODEL.into() };
    rti.create_federation_execution("saved", &[model], None, "").unwrap();
    rti.join_federation_execution(None, "test", "saved", &[]).unwrap();
    (rti, callbacks)
}

#[test]
fn without_descriptors_a_newcomer_is_told_so() {
    let place = Place::new();
    let (server, address) = place.serve(&[]);
    let mut member = place.federate();
    member.join("local", "member");
    let open = fs::read_dir(format!("/proc/{}/fd", server.id())).unwrap().count() as u64;
    let addresses = ["local".to_owned(), format!("tcp://{address}"), address];
    let mut newcomer = place.federate();
    for free in 0..2 {
        limit(&server, Resource::Nofile, Some(open + free));
        for address in &addresses {
            let answer = newcomer.ask(&format!("connect {address}"));
            assert!(
                answer.starts_with("ConnectionFailed") && answer.contains("out of descriptors"),
                "{answer}"
            );
            assert_eq!(member.ask("register"), "ok");
        }
    }
    limit(&server, Resource::Nofile, None);
    newcomer.join("local", "newcomer");
    newcomer.ask("await DiscoverObjectInstance");
}

#[test]
fn a_save_that_cannot_be_written_fails_and_spares_the_earlier_one() {
    for (resource, little) in [(Resource::Fsize, 1000), (Resource::Nofile, 3)] {
        let place = Place::new();
        let saves = place.path().join("saves");
        let (server, address) = place.serve(&["--save-dir", saves.to_str().unwrap()]);
        let (rti, callbacks) = saver(&address);
        let save = || rti.request_federation_save("label", None).map(|()| callbacks.recv().unwrap()).unwrap();
        assert_eq!(save(), "FederationSaved");
        limit(&server, resource, Some(little));
        assert_eq!(save(), "FederationNotSaved");
        limit(&server, resource, None);

        let folder = fs::read_dir(saves).unwrap().next().unwrap().unwrap().path();
        assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
        rti.request_federation_restore("label").unwrap();
        assert_eq!(callbacks.recv().unwrap(), "RequestFederationRestoreSucceeded");
    }
}
