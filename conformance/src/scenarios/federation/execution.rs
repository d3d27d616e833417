//! Creating, listing, joining and destroying federation executions.

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(a_name_is_created_once, "4.5"),
    standard!(float_time_is_the_default, "4.5"),
    standard!(an_unknown_time_implementation_is_refused, "4.5").since(Edition::Ieee2000),
    standard!(executions_are_independent, "4.5"),
    standard!(an_execution_outlives_its_last_member, "4.6").field_case("F01"),
    standard!(executions_are_listed_with_their_time_types, "4.7, 4.8"),
    standard!(join_has_preconditions, "4.9"),
    standard!(a_nameless_federate_is_given_a_name, "4.9"),
    standard!(a_federate_handle_is_never_reused, "4.9"),
    standard!(a_federate_that_rejoins_starts_afresh, "4.9"),
    partita!(one_of_two_racing_creators_wins),
    partita!(a_broken_module_is_reported_though_the_execution_exists),
    partita!(names_may_be_any_text),
];

fn a_name_is_created_once(stage: &Stage) {
    let (a, name) = (stage.connected("a"), stage.federation());
    let create = || request().create_federation_execution(name, [stage.fom()], None, Timeline::INTEGER);
    a.invoke::<()>(create());
    a.refuses(FederationExecutionAlreadyExists, [create()]);
    a.destroy_federation_execution(name);
    a.invoke::<()>(create());
}

fn a_broken_module_is_reported_though_the_execution_exists(stage: &Stage) {
    let (a, name) = (stage.connected("a"), stage.federation());
    let create = |module| request().create_federation_execution(name, [module], None, Timeline::INTEGER);
    a.invoke::<()>(create(stage.fom()));
    a.refuses(ErrorReadingFom, [create(stage.file("Broken.xml", "<objectModel><objects>"))]);
    a.refuses(FederationExecutionAlreadyExists, [create(stage.module("Other", ""))]);
}

fn float_time_is_the_default(stage: &Stage) {
    stage.create([stage.fom()], "");
    let [a] = stage.federates();
    assert_eq!(a.get_time_implementation_name(), "HLAfloat64Time");
    assert_eq!(a.query_logical_time(), Time::Float(0.0));
}

fn an_unknown_time_implementation_is_refused(stage: &Stage) {
    let (a, name) = (stage.connected("a"), stage.federation());
    a.fails(CouldNotCreateLogicalTimeFactory).create_federation_execution(
        name,
        [stage.fom()],
        None,
        "Sundial",
    );
    a.fails(FederationExecutionDoesNotExist).destroy_federation_execution(name);
}

fn executions_are_independent(stage: &Stage) {
    let (a, stranger) = (stage.joined("a"), stage.connected("stranger"));
    let other = format!("{}-other", stage.federation());
    stranger.create_federation_execution(&other, [stage.fom()], None, Timeline::INTEGER);
    stranger.join_federation_execution("a", "tester", &other, []);
    stranger.listen(stranger.interaction("Note"));
    a.emit(a.interaction("Note"));
    a.regulate(1);
    a.reserve("flagship");
    stranger.reserve("flagship");
    assert_eq!(stranger.query_galt(), None);
    stranger.quiet();
    stranger.resign();
    stranger.destroy_federation_execution(&other);
}

fn an_execution_outlives_its_last_member(stage: &Stage) {
    let [a, b] = stage.federates();
    b.fails(FederatesCurrentlyJoined).destroy_federation_execution(stage.federation());
    a.resign();
    a.fails(FederatesCurrentlyJoined).destroy_federation_execution(stage.federation());
    b.resign();
    b.destroy_federation_execution(stage.federation());
    a.fails(FederationExecutionDoesNotExist).destroy_federation_execution(stage.federation());
}

fn executions_are_listed_with_their_time_types(stage: &Stage) {
    let (a, name) = (stage.connected("a"), stage.federation());
    let listed = || {
        a.list_federation_executions();
        let executions = next!(a, ReportFederationExecutions { executions } => executions);
        let ours = executions.iter().filter(|execution| execution.name == name);
        Vec::from_iter(ours.map(|execution| execution.time_implementation.clone()))
    };
    for implementation in [Timeline::INTEGER, Timeline::FLOAT] {
        a.create_federation_execution(name, [stage.fom()], None, implementation);
        assert_eq!(listed(), [implementation]);
        a.destroy_federation_execution(name);
        assert!(listed().is_empty());
    }
}

fn join_has_preconditions(stage: &Stage) {
    let (b, name) = (stage.connected("b"), stage.federation());
    b.fails(FederationExecutionDoesNotExist).join_federation_execution("b", "tester", name, []);
    let a = stage.joined("a");
    a.fails(FederateAlreadyExecutionMember).join_federation_execution("other", "tester", name, []);
    if stage.edition() >= Edition::Ieee2010 {
        b.fails(FederateNameAlreadyInUse).join_federation_execution("a", "tester", name, []);
    }
    a.resign();
    b.join_federation_execution("a", "tester", name, []);
}

fn a_nameless_federate_is_given_a_name(stage: &Stage) {
    let [a] = stage.federates();
    let names = ["b", "c"].map(|name| {
        let federate = stage.connected(name);
        let handle = federate.join_federation_execution(None, "tester", stage.federation(), []);
        let given = federate.get_federate_name(handle);
        federate.settle();
        assert_eq!(a.get_federate_handle(&given), handle);
        given
    });
    assert!(!names[0].is_empty() && names[0] != names[1], "{names:?}");
}

fn a_federate_handle_is_never_reused(stage: &Stage) {
    let [a, b] = stage.federates();
    let mut handles = vec![a.handle(), b.handle()];
    for _ in 0..3 {
        b.resign();
        let handle = stage.join(&b);
        assert!(!handles.contains(&handle), "{handle} is among {handles:?}");
        handles.push(handle);
    }
}

fn a_federate_that_rejoins_starts_afresh(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    b.listen(h.note);
    b.regulate(1);
    b.advance(5);
    a.emit(h.note);
    a.settle();
    b.resign();
    stage.join(&b);
    b.quiet();
    assert_eq!(b.query_logical_time(), b.time(0));
    b.fails(TimeRegulationIsNotEnabled).disable_time_regulation();
    b.fails(ObjectClassNotPublished).register_object_instance(h.unit, None);
    b.fails(ObjectInstanceNotKnown).get_object_instance_name(object);
    b.subscribe(h.unit, [h.name]);
    b.discovers(object, h.unit);
}

fn one_of_two_racing_creators_wins(stage: &Stage) {
    let racers = ["a", "b"].map(|name| stage.connected(name));
    let create = request().create_federation_execution(stage.federation(), [stage.fom()], None, "");
    racers.iter().for_each(|racer| racer.start(create.clone()));
    let mut outcomes = racers.each_ref().map(Federate::finish);
    outcomes.sort_by_key(|outcome| matches!(outcome, Outcome::Raised(_)));
    let [won, lost] = outcomes;
    assert_eq!(won, Outcome::Returned(Reply::None));
    racers[0].raised(lost, FederationExecutionAlreadyExists);
}

fn names_may_be_any_text(stage: &Stage) {
    const TEXT: &str = "../Zoë <\"&\"> 戦車 🛰";
    let (a, b) = (stage.joined("a"), stage.joined(TEXT));
    assert_eq!(a.get_federate_name(b.handle()), TEXT);
    let h = a.handles();
    a.subscribe(h.unit, [h.name]);
    b.publish_object_class_attributes(h.unit, [h.name]);
    b.reserve(TEXT);
    assert_eq!(a.discovers(b.register_object_instance(h.unit, TEXT), h.unit), TEXT);
    b.register_federation_synchronization_point(TEXT, "", []);
    next!(a, AnnounceSynchronizationPoint { label, .. } if label == TEXT);
}
