//! Saves on disk.

use std::fs;
use std::path::PathBuf;

use super::*;

pub const SCENARIOS: &[Scenario] = &[
    partita!(a_save_outlives_its_server).needs(&[Need::OwnServer]),
    partita!(a_damaged_save_is_refused).needs(&[Need::OwnServer]),
    partita!(a_save_that_cannot_be_written_fails).needs(&[Need::OwnServer]),
    partita!(a_label_is_never_a_path).needs(&[Need::OwnServer]),
    partita!(a_failed_save_keeps_the_earlier_one),
    partita!(a_save_needs_its_time_type_and_its_modules).since(Edition::Ieee2000),
];

/// Every file in the save directory, which has a folder for each federation.
fn files(stage: &Stage) -> Vec<PathBuf> {
    let entries = |directory: PathBuf| {
        fs::read_dir(directory)
            .expect("saves are in folders")
            .map(|entry| entry.expect("it is listed").path())
    };
    entries(stage.save_directory()).flat_map(entries).collect()
}

fn a_save_outlives_its_server(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    a.regulate(1);
    b.constrain();
    a.update_attribute_values(object, [(h.speed, "")], "", 8);
    a.advance(3);
    b.ask(TAR, 10);
    save(LABEL, &[&a, &b]);
    a.drop_ambassador();
    b.drop_ambassador();
    stage.restart_server();

    let [b, a] = ["b", "a"].map(|name| stage.joined(name));
    restore(LABEL, &[&a, &b]);
    assert_eq!(a.query_logical_time(), a.time(3));
    a.advance(10);
    b.reflects(object, [h.speed]);
    b.granted(10);
    let another = a.register_object_instance(h.unit, None);
    assert_ne!(another, object);
    b.discovers(another, h.unit);
}

fn a_damaged_save_is_refused(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    save(LABEL, &[&a, &b]);
    let [file] = &files(stage)[..] else { panic!("one save made {:?}", files(stage)) };
    let whole = fs::read(file).expect("the save is readable");
    let places = [0, 12, 20, whole.len() / 2, whole.len() - 1];
    let truncated = places.map(|length| whole[..length].to_vec());
    let altered = places.map(|place| [&whole[..place], &[!whole[place]], &whole[place + 1..]].concat());
    for damaged in truncated.into_iter().chain(altered).chain([[&whole[..], &[0]].concat()]) {
        fs::write(file, damaged).expect("the save is writable");
        cannot_restore(&a, LABEL);
        a.update(object, [h.name]);
        b.reflects(object, [h.name]);
    }
    fs::write(file, whole).expect("the save is writable");
    restore(LABEL, &[&a, &b]);
}

fn a_save_that_cannot_be_written_fails(stage: &Stage) {
    let [a] = stage.federates();
    fs::write(stage.save_directory(), "a file in the directory's place").expect("the site is writable");
    a.request_federation_save(LABEL, None);
    instructed(&a, LABEL);
    saves(&a, true);
    a.was_given(next!(a, FederationNotSaved { reason } => reason), &[SaveFailureReason::RtiUnableToSave]);
    fs::remove_file(stage.save_directory()).expect("the site is writable");
    save(LABEL, &[&a]);
}

fn a_label_is_never_a_path(stage: &Stage) {
    let [a] = stage.federates();
    let (outside, long) = (stage.directory().join("outside"), "x".repeat(1000));
    let labels = ["", "..", "../up", "a/b", "a_b", "A_B", "Zoë 🛰", &long, &outside.to_string_lossy()]
        .map(String::from);
    for (label, ticks) in labels.iter().zip(1..) {
        a.advance(ticks);
        save(label, &[&a]);
    }
    assert_eq!(files(stage).len(), labels.len());
    assert!(!outside.exists());
    for (label, ticks) in labels.iter().zip(1..) {
        restore(label, &[&a]);
        assert_eq!(a.query_logical_time(), a.time(ticks));
    }
}

fn a_failed_save_keeps_the_earlier_one(stage: &Stage) {
    let [a] = stage.federates();
    save(LABEL, &[&a]);
    a.advance(5);
    a.request_federation_save(LABEL, None);
    instructed(&a, LABEL);
    saves(&a, false);
    next!(a, FederationNotSaved { .. });
    restore(LABEL, &[&a]);
    assert_eq!(a.query_logical_time(), a.time(0));
}

fn a_save_needs_its_time_type_and_its_modules(stage: &Stage) {
    let [a] = stage.federates();
    save(LABEL, &[&a]);
    let ship = stage.module("Ship", &objects(&object_class("Ship", &["Flag"])));
    for (module, time_implementation) in [(stage.fom(), Timeline::FLOAT), (ship, Timeline::INTEGER)] {
        a.resign();
        a.destroy_federation_execution(stage.federation());
        a.create_federation_execution(stage.federation(), [module], None, time_implementation);
        stage.join(&a);
        cannot_restore(&a, LABEL);
    }
}
