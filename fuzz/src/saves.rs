//! Saves. An input is tried as a file, and as the contents of a file whose checksum is right.

use partita::{Call, Time};
use sha2::{Digest, Sha256};

use crate::scene::{HONEST, Scene, UNRULY};

/// The magic words, the version and the checksum.
const HEAD_BYTES: usize = 48;
const CHECKSUM_BYTES: usize = 32;

pub fn run(input: &[u8]) {
    let mut sealed = input.to_vec();
    if let Some((head, contents)) = sealed.split_at_mut_checked(HEAD_BYTES) {
        head[HEAD_BYTES - CHECKSUM_BYTES..].copy_from_slice(&Sha256::digest(contents));
    }
    let mut scene = Scene::new();
    for file in [input, &sealed] {
        *scene.store.0.lock().unwrap() = file.into();
        scene.call(HONEST, &Call::RequestFederationRestore { label: "any".into() }).unwrap();
        scene.call(HONEST, &Call::QueryFederationRestoreStatus {}).unwrap();
        scene.call(HONEST, &Call::AbortFederationRestore {});
        // Whatever the file was, the running federation is unharmed.
        scene.call(UNRULY, &Call::QueryGalt {}).unwrap();
    }
    scene.check();
}

pub fn seeds() -> Vec<Vec<u8>> {
    let save = |seed| {
        let mut scene = Scene::new();
        scene.improvise(seed, 600);
        scene.call(HONEST, &Call::RequestFederationSave { label: "any".into(), time: None });
        let steps = [
            Call::TimeAdvanceRequest { time: Time::Float(1000.0) },
            Call::FederateSaveBegun {},
            Call::FederateSaveComplete { successfully: true },
        ];
        for step in &steps {
            scene.call(HONEST, step);
            scene.call(UNRULY, step);
        }
        assert!(scene.callbacks.contains(&"FederationSaved"));
        scene.store.0.lock().unwrap().clone()
    };
    (0..3).map(save).collect()
}
