//! Reserving and releasing the names of object instances.

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(a_reserved_name_names_an_instance, "6.2, 6.3, 6.8").since(Edition::Ieee2000),
    standard!(a_name_has_one_holder, "6.3, 6.4"),
    standard!(a_name_serves_again_after_deletion, "6.3, 6.14"),
    standard!(a_reservation_ends_on_resigning, "6.3"),
    standard!(a_name_stays_in_use_while_its_instance_exists, "6.2, 6.8"),
    standard!(names_of_the_rti_are_illegal, "6.2, 6.5"),
    standard!(several_names_are_reserved_at_once, "6.5, 6.6"),
    standard!(each_name_of_a_set_has_its_own_result, "6.6"),
    standard!(several_names_are_released_together_or_not_at_all, "6.7"),
    standard!(generated_names_are_unique, "6.8"),
    partita!(one_of_two_racing_reservations_wins),
];

fn publishers<const N: usize>(stage: &Stage) -> ([Federate; N], ObjectClassHandle) {
    let federates = stage.federates::<N>();
    let h = federates[0].handles();
    federates.iter().for_each(|federate| federate.publish_object_class_attributes(h.unit, [h.name]));
    (federates, h.unit)
}

#[track_caller]
fn cannot_reserve(federate: &Federate, taken: &str) {
    federate.settle();
    federate.reserve_object_instance_name(taken);
    next!(federate, ObjectInstanceNameReservationFailed { name } if name == taken);
}

fn a_reserved_name_names_an_instance(stage: &Stage) {
    let ([a, b], unit) = publishers(stage);
    b.subscribe(unit, b.attributes("Unit", ["Name"]));
    a.fails(ObjectInstanceNameNotReserved).register_object_instance(unit, "flagship");
    a.reserve("flagship");
    let object = a.register_object_instance(unit, "flagship");
    a.fails(ObjectInstanceNameInUse).register_object_instance(unit, "flagship");
    assert_eq!(b.discovers(object, unit), "flagship");
    for federate in [&a, &b] {
        assert_eq!(federate.get_object_instance_name(object), "flagship");
        assert_eq!(federate.get_object_instance_handle("flagship"), object);
    }
}

fn a_name_has_one_holder(stage: &Stage) {
    let ([a, b], unit) = publishers(stage);
    a.reserve("flagship");
    cannot_reserve(&b, "flagship");
    b.reserve("Flagship");
    b.fails(ObjectInstanceNameNotReserved).register_object_instance(unit, "flagship");
    b.fails(ObjectInstanceNameNotReserved).release_object_instance_name("flagship");
    a.release_object_instance_name("flagship");
    a.fails(ObjectInstanceNameNotReserved).release_object_instance_name("flagship");
    a.fails(ObjectInstanceNameNotReserved).register_object_instance(unit, "flagship");
    a.settle();
    b.reserve("flagship");
}

fn a_name_serves_again_after_deletion(stage: &Stage) {
    let ([a, b], unit) = publishers(stage);
    b.subscribe(unit, b.attributes("Unit", ["Name"]));
    a.reserve("flagship");
    let first = a.register_object_instance(unit, "flagship");
    b.discovers(first, unit);
    a.delete_object_instance(first, "", None);
    b.removes(first);
    cannot_reserve(&b, "flagship");
    let second = a.register_object_instance(unit, "flagship");
    assert_ne!(first, second);
    b.discovers(second, unit);
    assert_eq!(b.get_object_instance_handle("flagship"), second);
}

fn a_reservation_ends_on_resigning(stage: &Stage) {
    let ([a, b], unit) = publishers(stage);
    a.reserve("used");
    a.reserve("unused");
    a.register_object_instance(unit, "used");
    a.resign();
    for name in ["used", "unused"] {
        b.reserve(name);
        b.register_object_instance(unit, name);
    }
}

fn a_name_stays_in_use_while_its_instance_exists(stage: &Stage) {
    let ([a, b], unit) = publishers(stage);
    a.reserve("flagship");
    a.register_object_instance(unit, "flagship");
    a.release_object_instance_name("flagship");
    a.settle();
    b.reserve_object_instance_name("flagship");
    // The RTI may refuse the reservation already, and then has two reasons to refuse the registration.
    let is_reserved = matches!(b.next_callback(), ObjectInstanceNameReservationSucceeded { .. });
    let refusal =
        b.attempt().register_object_instance(unit, "flagship").expect_err("the name is in use").name;
    assert!(
        refusal == "ObjectInstanceNameInUse" || (refusal == "ObjectInstanceNameNotReserved" && !is_reserved)
    );
}

fn names_of_the_rti_are_illegal(stage: &Stage) {
    let [a, b] = stage.federates();
    a.fails(IllegalName).reserve_object_instance_name("HLAflagship");
    a.fails(IllegalName).reserve_multiple_object_instance_names(["flagship", "HLAescort"]);
    a.fails(NameSetWasEmpty).reserve_multiple_object_instance_names(Vec::new());
    a.quiet();
    b.reserve("flagship");
}

fn several_names_are_reserved_at_once(stage: &Stage) {
    let ([a, b], unit) = publishers(stage);
    a.reserve_multiple_object_instance_names(["one", "two"]);
    next!(a, MultipleObjectInstanceNameReservationSucceeded { names } if *names == ["one", "two"]);
    a.register_object_instance(unit, "one");
    cannot_reserve(&b, "two");
    a.release_object_instance_name("two");
    a.quiet();
}

fn each_name_of_a_set_has_its_own_result(stage: &Stage) {
    let ([a, b], unit) = publishers(stage);
    a.reserve("taken");
    b.reserve_multiple_object_instance_names(["free", "taken"]);
    let failed = eventually!(b, MultipleObjectInstanceNameReservationFailed { names } => names);
    // Some RTIs give up the whole set. Either way, what was reported must hold.
    if *failed == ["taken"] {
        next!(b, MultipleObjectInstanceNameReservationSucceeded { names } if *names == ["free"]);
        b.register_object_instance(unit, "free");
    } else {
        assert_eq!(*failed, ["free", "taken"]);
        a.reserve("free");
    }
    b.fails(ObjectInstanceNameNotReserved).register_object_instance(unit, "taken");
}

fn several_names_are_released_together_or_not_at_all(stage: &Stage) {
    let [a, b] = stage.federates();
    a.reserve("one");
    a.reserve("two");
    a.fails(ObjectInstanceNameNotReserved).release_multiple_object_instance_names(["one", "three"]);
    cannot_reserve(&b, "one");
    a.release_multiple_object_instance_names(["one", "two"]);
    a.settle();
    b.reserve("one");
    b.reserve("two");
}

fn generated_names_are_unique(stage: &Stage) {
    let ([a, b], unit) = publishers(stage);
    let mut seen = Vec::new();
    for federate in [&a, &b, &a, &b] {
        let object = federate.register_object_instance(unit, None);
        let name = federate.get_object_instance_name(object);
        assert_eq!(federate.get_object_instance_handle(&name), object);
        assert!(
            seen.iter().all(|(other, its_name)| *other != object && *its_name != name),
            "{name}: {seen:?}"
        );
        federate.delete_object_instance(object, "", None);
        seen.push((object, name));
    }
}

fn one_of_two_racing_reservations_wins(stage: &Stage) {
    let racers = stage.federates::<2>();
    racers.iter().for_each(|racer| racer.start(request().reserve_object_instance_name("flagship")));
    assert_eq!(racers.each_ref().map(Federate::finish), [const { Outcome::Returned(Reply::None) }; 2]);
    let results = set(racers.iter().map(|racer| racer.next_callback().name()));
    assert_eq!(results, ["ObjectInstanceNameReservationFailed", "ObjectInstanceNameReservationSucceeded"]);
}
