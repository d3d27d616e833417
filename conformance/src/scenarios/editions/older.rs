//! What HLA 1.3 and IEEE 1516-2000 do without the services that 2010 added.

use crate::scenarios::shorthand::*;

pub const SCENARIOS: &[Scenario] = &[
    standard!(a_transportation_type_changes_at_once, "IEEE 1516.1-2000, 6.13, 6.14").until(Edition::Ieee2000),
    standard!(only_a_member_evokes, "IEEE 1516.1-2000, 10.37 to 10.40")
        .since(Edition::Ieee2000)
        .until(Edition::Ieee2000),
    partita!(a_name_may_be_shortened_or_qualified).until(Edition::Ieee2000),
    partita!(a_federations_url_names_its_server).since(Edition::Ieee2000).until(Edition::Ieee2000),
    partita!(a_server_that_does_not_answer_is_named_at_the_join)
        .until(Edition::Ieee2000)
        .needs(&[Need::OwnProcess]),
    partita!(a_lost_link_ends_an_evoke_and_opens_again).until(Edition::Ieee2000).needs(&[Need::OwnServer]),
    partita!(callbacks_can_be_made_immediate)
        .since(Edition::Ieee2000)
        .until(Edition::Ieee2000)
        .needs(&[Need::OwnProcess]),
];

fn a_transportation_type_changes_at_once(stage: &Stage) {
    let ([a, b], h, object) = shared_unit(stage);
    let note = a.interaction("Note");
    a.publish_interaction_class(note);
    b.listen(note);
    a.drain();
    for transportation in [a.best_effort(), a.reliable(), a.best_effort()] {
        a.request_attribute_transportation_type_change(object, [h.name], transportation);
        a.request_interaction_transportation_type_change(note, transportation);
        a.update(object, [h.name]);
        a.emit(note);
        let receipts = [b.reflects(object, [h.name]), b.receives(note)];
        // HLA 1.3's callbacks do not tell.
        if stage.edition() == Edition::Ieee2000 {
            assert_eq!(receipts.map(|receipt| receipt.transportation), [transportation; 2]);
        }
    }
    a.quiet();
}

fn only_a_member_evokes(stage: &Stage) {
    let a = stage.joined("a");
    a.resign();
    for federate in [a, stage.connected("b")] {
        let evoking = [request().evoke_callback(0.0), request().evoke_multiple_callbacks(0.0, 0.0)];
        federate.refuses(FederateNotExecutionMember, evoking);
        federate.refuses(
            FederateNotExecutionMember,
            [request().enable_callbacks(), request().disable_callbacks()],
        );
    }
}

fn a_name_may_be_shortened_or_qualified(stage: &Stage) {
    let [a] = stage.federates();
    let (h, alarm) = (a.handles(), a.interaction("Signal.Alarm"));
    assert_eq!(
        ["Heavy", "Tank.Heavy"].map(|name| a.get_object_class_handle(name)),
        [a.class("Unit.Tank.Heavy"); 2]
    );
    assert_eq!(a.get_interaction_class_handle("Alarm"), alarm);
    assert_eq!(a.get_attribute_handle(h.tank, "HLAobjectRoot.Unit.Speed"), h.speed);
    assert_eq!(a.get_parameter_handle(alarm, "Signal.Text"), a.parameter("Signal", "Text"));
    a.fails(NameNotFound).get_object_class_handle("eavy");
    a.fails(NameNotFound).get_attribute_handle(h.unit, "Tank.Turret");
    // Both a federate and the federation have such a class.
    a.fails(NameNotFound).get_interaction_class_handle("HLAadjust");
}

fn a_federations_url_names_its_server(stage: &Stage) {
    let (a, name) = (stage.connected("a"), format!("{}-elsewhere", stage.federation()));
    let url = format!("thread:///{name}");
    a.create_federation_execution(&url, [stage.fom()], None, "");
    a.fails(FederationExecutionAlreadyExists).create_federation_execution(&name, [stage.fom()], None, "");
    a.join_federation_execution("a", "tester", &url, []);
    a.fails(RtiInternalError).destroy_federation_execution(format!("thread:///other/{name}"));
    a.resign();
    a.destroy_federation_execution(&url);
}

fn a_server_that_does_not_answer_is_named_at_the_join(stage: &Stage) {
    let address =
        std::net::TcpListener::bind("127.0.0.1:0").and_then(|it| it.local_addr()).unwrap().to_string();
    let a = stage.unconnected_with("a", &[("PARTITA_ADDRESS", &format!("tcp://{address}"))]);
    a.connect("", false);
    let failure = a.fails(RtiInternalError).join_federation_execution("a", "tester", stage.federation(), []);
    assert!(failure.message.contains(&address), "{failure:?}");
}

fn a_lost_link_ends_an_evoke_and_opens_again(stage: &Stage) {
    let a = stage.joined("a");
    let settings = stage.settings();
    stage.restart_server();
    let failure = a.fails(RtiInternalError).evoke_multiple_callbacks(15.0, 15.0);
    assert!(failure.message.starts_with("the connection was lost"), "{failure:?}");
    a.fails(FederateNotExecutionMember).query_logical_time();
    // Over TCP the new server has another port.
    if stage.settings() == settings {
        stage.join(&a);
        a.constrain();
    }
}

fn callbacks_can_be_made_immediate(stage: &Stage) {
    let a = stage.unconnected_with("a", &[("PARTITA_CALLBACKS", "immediate")]);
    a.connect(&stage.settings(), false);
    stage.join(&a);
    a.reserve_object_instance_name("escort");
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(20);
    while a.invoked().is_empty() {
        assert!(std::time::Instant::now() < deadline, "no callback came without an evoke");
        a.round_trip();
    }
}
