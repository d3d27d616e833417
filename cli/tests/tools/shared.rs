//! Published object models, from the directory that `PARTITA_SHARED` names. `cargo xtask check-shared` runs these.

use std::path::PathBuf;
use std::{env, fs};

use partita::*;
use serde_json::json;

use crate::Outcome;
use crate::fom::{load, names};
use crate::recording::{Running, Seen, destroy, events};
use crate::stage::{Actor, Stage};
use crate::support::Place;

struct Set {
    name: String,
    modules: Vec<PathBuf>,
    mim: Option<PathBuf>,
    loads: bool,
}

fn sets() -> Vec<Set> {
    let foms = PathBuf::from(env::var_os("PARTITA_SHARED").expect("PARTITA_SHARED is set")).join("foms");
    let manifest = fs::read_to_string(foms.join("manifest.tsv")).unwrap();
    let mut rows = manifest.lines().map(|line| Vec::from_iter(line.split('\t')));
    let outcome = rows.next().unwrap().iter().position(|column| *column == "outcome").unwrap();
    let set = |row: Vec<&str>| Set {
        name: row[0].into(),
        modules: row[1].split(',').map(|path| foms.join(path)).collect(),
        mim: (row[2] != "-").then(|| foms.join(row[2])),
        loads: row[outcome] == "loads",
    };
    rows.map(set).collect()
}

impl Set {
    fn run(&self, place: &Place, line: &str) -> Outcome {
        let mim = self.mim.iter().flat_map(|mim| ["--mim".as_ref(), mim.as_os_str()]);
        Outcome::of(place.tool(line).args(&self.modules).args(mim))
    }
}

#[test]
#[ignore = "needs PARTITA_SHARED"]
fn check_fails_for_just_the_sets_that_are_refused() {
    let place = Place::new();
    for set in sets() {
        let outcome = set.run(&place, "fom check");
        assert_eq!((outcome.status, &*outcome.err), (Some(i32::from(!set.loads)), ""), "{}", set.name);
    }
}

#[test]
#[ignore = "needs PARTITA_SHARED"]
fn every_set_converts_and_loads_again_with_the_same_names() {
    let read = |path: &PathBuf| fs::read(path).unwrap();
    for set in sets().into_iter().filter(|set| set.loads) {
        let place = Place::new();
        for (year, edition) in [(2025, Edition::Ieee2025), (2010, Edition::Ieee2010)] {
            let original = load(edition, set.mim.as_ref().map(read), set.modules.iter().map(read).collect());
            let xml = set.run(&place, &format!("fom convert --to {year}")).succeeds().out;
            let again = load(edition, None, vec![xml.into()]);
            let (before, after) = (names(&original), names(&again));
            let changed: Vec<_> = before.symmetric_difference(&after).take(5).collect();
            assert!(changed.is_empty(), "{} as {year}: {changed:#?}", set.name);
            for (name, data_type) in original.data_types().filter(|_| year == 2025) {
                assert_eq!(again.data_type(name), Some(data_type), "{name} in {}", set.name);
            }
        }
    }
}

const TANK: &str = "BaseEntity.PhysicalEntity.Platform.GroundVehicle";

/// Joins a federation execution that has the RPR FOM.
fn rpr_federate(
    stage: &Stage,
    federation: &str,
    name: &str,
) -> (Actor, ObjectClassHandle, [AttributeHandle; 3]) {
    let actor = Actor::join(&stage.address, federation, name);
    let class = actor.class(TANK);
    let attributes =
        ["Spatial", "Marking", "DamageState"].map(|name| actor.get_attribute_handle(class, name).unwrap());
    (actor, class, attributes)
}

#[test]
#[ignore = "needs PARTITA_SHARED"]
fn an_rpr_exercise_is_recorded_decoded_and_replayed_in_order() {
    let (stage, creator) = (Stage::new(), Ambassador::new(Edition::Ieee2010));
    creator.connect(|_: &Ambassador, _: &Callback| Ok(()), CallbackModel::Evoked, &*stage.address).unwrap();
    // The handles of the second execution are others.
    let watch = |name: &str| {
        let set = sets().into_iter().find(|set| set.name == name).unwrap();
        let modules = read_modules(set.modules.iter().map(|path| path.to_str().unwrap())).unwrap();
        creator.create_federation_execution(name, modules, None, "").unwrap();
        let (viewer, class, attributes) = rpr_federate(&stage, name, "viewer");
        viewer.subscribe_object_class_attributes(class, &attributes, true, "").unwrap();
        viewer
            .subscribe_interaction_class(viewer.get_interaction_class_handle("WeaponFire").unwrap(), true)
            .unwrap();
        viewer
    };
    let viewer = watch("rpr-2.0");
    let recorder = Running::start(&stage.place, "record -o rpr.mcap");
    std::thread::scope(|scope| {
        for side in ["blue", "red"] {
            let (actor, class, [spatial, marking, damage]) = rpr_federate(&stage, "rpr-2.0", side);
            scope.spawn(move || {
                let fire = actor.get_interaction_class_handle("WeaponFire").unwrap();
                let firer = actor.get_parameter_handle(fire, "FiringObjectIdentifier").unwrap();
                actor.publish_object_class_attributes(class, &[spatial, marking, damage]).unwrap();
                actor.publish_interaction_class(fire).unwrap();
                actor.reserve_object_instance_name(side).unwrap();
                actor.expect("ObjectInstanceNameReservationSucceeded");
                let tank = actor.register_object_instance(class, side.to_owned()).unwrap();
                for step in 0..500 {
                    let place = [f64::from(step), 2.0, 3.0].map(f64::to_be_bytes).concat();
                    let state = [
                        &[1, 0, 0, 0, 0, 0, 0, 0],
                        &place[..],
                        &[1, 0, 0, 0],
                        &0.5f32.to_be_bytes(),
                        &[0; 8],
                    ]
                    .concat();
                    let values = [
                        (spatial, &state[..]),
                        (marking, b"\x01T-1\0\0\0\0\0\0\0\0"),
                        (damage, &[0, 0, 0, 1]),
                    ];
                    actor.update_attribute_values(tank, &values, b"0000001A", None).unwrap();
                    actor
                        .send_interaction(fire, &[(firer, format!("{side}\0").as_bytes())], b"", None)
                        .unwrap();
                }
                actor.resign_federation_execution(ResignAction::DeleteObjects).unwrap();
            });
        }
    });
    let original = Seen::by(&viewer);
    assert_eq!(original.len(), 2002);
    destroy(viewer, "rpr-2.0", recorder);

    let events = events(&stage.place.run("dump rpr.mcap").succeeds().out);
    let first =
        |event| &events.iter().find(|it| it["event"] == event && it["federate"] == "red").unwrap()["values"];
    let spatial = json!({
        "DeadReckoningAlgorithm": "Static",
        "SpatialStatic": {
            "WorldLocation": {"X": 0.0, "Y": 2.0, "Z": 3.0},
            "IsFrozen": true,
            "Orientation": {"Psi": 0.5, "Theta": 0.0, "Phi": 0.0},
        },
    });
    let marking = json!({"MarkingEncodingType": "ASCII", "MarkingData": "T-1"});
    assert_eq!(
        *first("update"),
        json!({"Spatial": spatial, "Marking": marking, "DamageState": "SlightDamage"})
    );
    assert_eq!(*first("interaction"), json!({"FiringObjectIdentifier": "red"}));

    let viewer = watch("rpr-2.0-reversed");
    stage.place.run("replay rpr.mcap -f rpr-2.0-reversed --speed max").succeeds();
    assert!(Seen::by(&viewer) == original);
}
