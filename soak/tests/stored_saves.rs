//! A save of every format version must restore in every later release. Each file in `saves/` holds the state that
//! [`prepare`] made when that version was current. `PARTITA_UPDATE_SAVE=1` writes the current version's.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{env, fs};

use partita::server::{RunningServer, Server, ServerOptions};
use partita::*;
use partita_core::federation::SaveStore;
use partita_soak::{FEDERATION, module};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saves");

#[derive(Default)]
struct Store(Mutex<Vec<u8>>);

impl SaveStore for Store {
    fn write(&self, _: &str, _: &str, bytes: &[u8]) -> std::result::Result<(), String> {
        *self.0.lock().unwrap() = bytes.into();
        Ok(())
    }

    fn read(&self, _: &str, _: &str) -> std::result::Result<Vec<u8>, String> {
        Ok(self.0.lock().unwrap().clone())
    }
}

struct Member {
    rti: Ambassador,
    callbacks: Receiver<Callback<'static>>,
}

impl Member {
    /// Passes over the callbacks before it.
    fn next(&self, name: &str) -> Callback<'static> {
        loop {
            let callback = self.callbacks.recv_timeout(Duration::from_secs(60)).expect(name);
            assert!(!callback.name().ends_with("Failed"), "{callback:?}");
            if callback.name() == name {
                return callback;
            }
        }
    }

    fn position(&self) -> Result<(ObjectClassHandle, AttributeHandle)> {
        let unit = self.rti.get_object_class_handle("Unit")?;
        Ok((unit, self.rti.get_attribute_handle(unit, "Position")?))
    }
}

fn federation(store: Arc<Store>) -> Result<([Member; 2], RunningServer)> {
    let mut options = ServerOptions::default();
    options.executive.store = Some(store);
    let server = Server::bind(options).and_then(Server::spawn).unwrap();
    let members = [Edition::Ieee2025, Edition::Ieee2010].map(|edition| {
        let (rti, (sender, callbacks)) = (Ambassador::new(edition), mpsc::channel());
        let keep =
            move |_: &Ambassador, callback: &Callback| sender.send(callback.clone().into_owned()).or(Ok(()));
        rti.connect(keep, CallbackModel::Immediate, server.handle()).unwrap();
        Member { rti, callbacks }
    });
    members[0].rti.create_federation_execution(FEDERATION, &[module()], None, "")?;
    for (member, name) in members.iter().zip(["owner", "watcher"]) {
        member.rti.join_federation_execution(name.to_owned(), name, FEDERATION, &[])?;
    }
    Ok((members, server))
}

/// Saves with a named object in a region, an update in the queue, and an acquisition and a point pending.
fn prepare() -> Result<Vec<u8>> {
    let store = Arc::new(Store::default());
    let (members, _server) = federation(store.clone())?;
    let ([owner, watcher], (unit, position)) = (&members, members[0].position()?);
    owner.rti.enable_time_regulation(1.5)?;
    owner.next("TimeRegulationEnabled");
    watcher.rti.enable_time_constrained()?;
    watcher.next("TimeConstrainedEnabled");
    for member in &members {
        member.rti.publish_object_class_attributes(unit, &[position])?;
    }
    watcher.rti.subscribe_object_class_attributes(unit, &[position], true, "")?;
    watcher.rti.time_advance_request(9.0)?;

    let x = owner.rti.get_dimension_handle("X")?;
    let region = owner.rti.create_region(&[x])?;
    owner.rti.set_range_bounds(region, x, 2..5)?;
    owner.rti.commit_region_modifications(&[region])?;
    owner.rti.reserve_object_instance_name("tank")?;
    owner.next("ObjectInstanceNameReservationSucceeded");
    let object = owner.rti.register_object_instance(unit, "tank".to_owned())?;
    watcher.next("DiscoverObjectInstance");
    owner.rti.update_attribute_values(object, &[(position, &b"ridge"[..])], b"queued", Time::Float(7.0))?;
    watcher.rti.attribute_ownership_acquisition(object, &[position], b"")?;
    owner.rti.register_federation_synchronization_point("dawn", b"", &[])?;
    owner.next("AnnounceSynchronizationPoint");
    owner.rti.synchronization_point_achieved("dawn", true)?;

    owner.rti.request_federation_save("stored", None)?;
    for member in &members {
        member.next("InitiateFederateSave");
        member.rti.federate_save_begun()?;
        member.rti.federate_save_complete(true)?;
    }
    owner.next("FederationSaved");
    Ok(store.0.lock().unwrap().clone())
}

fn check(save: Vec<u8>) -> Result<()> {
    let (members, _server) = federation(Arc::new(Store(save.into())))?;
    let [owner, watcher] = &members;
    owner.rti.request_federation_restore("stored")?;
    for member in &members {
        member.next("InitiateFederateRestore");
        member.rti.federate_restore_complete(true)?;
    }
    members.iter().for_each(|member| drop(member.next("FederationRestored")));

    let ((_, position), object) = (owner.position()?, watcher.rti.get_object_instance_handle("tank")?);
    let region = RegionHandle(u64::from(owner.rti.get_federate_handle("owner")?.0) << 40 | 1);
    assert_eq!(owner.rti.get_range_bounds(region, owner.rti.get_dimension_handle("X")?)?, (2..5).into());
    assert_eq!(owner.rti.query_lookahead()?, 1.5.into());
    owner.rti.time_advance_request(20.0)?;
    let Callback::ReflectAttributeValues { values, receipt, .. } = watcher.next("ReflectAttributeValues")
    else {
        unreachable!()
    };
    assert_eq!((values.get(position), receipt.time), (Some(&b"ridge"[..]), Some(7.0.into())));
    assert_eq!(watcher.next("TimeAdvanceGrant"), Callback::TimeAdvanceGrant { time: 9.0.into() });
    assert_eq!(owner.rti.attribute_ownership_divestiture_if_wanted(object, &[position], b"")?, [position]);
    watcher.next("AttributeOwnershipAcquisitionNotification");
    watcher.rti.synchronization_point_achieved("dawn", true)?;
    owner.next("FederationSynchronized");
    Ok(())
}

#[test]
fn the_saves_of_every_format_version_restore() -> Result<()> {
    let fresh = prepare()?;
    let version = u32::from_le_bytes(*fresh["Partita save".len()..].first_chunk().unwrap());
    let path = |version| format!("{FOLDER}/{version}.save");
    if env::var_os("PARTITA_UPDATE_SAVE").is_some() {
        fs::write(path(version), &fresh).unwrap();
    }
    check(fresh)?;
    (1..=version)
        .try_for_each(|version| check(fs::read(path(version)).expect("each version has a stored save")))
}
