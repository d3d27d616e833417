//! Sessions of the Federate Protocol, whose connection breaks.

use crate::scenarios::shorthand::*;

const NEEDS: &[Need] = &[Need::FederateProtocol];

pub const SCENARIOS: &[Scenario] = &[
    partita!(a_resume_request_may_have_no_sequence_number).field_case("F33").needs(NEEDS),
    partita!(a_resume_request_may_continue_the_numbering).field_case("F33").needs(NEEDS),
];

fn a_resume_request_may_have_no_sequence_number(stage: &Stage) {
    nothing_is_lost_or_repeated(stage, false);
}

fn a_resume_request_may_continue_the_numbering(stage: &Stage) {
    nothing_is_lost_or_repeated(stage, true);
}

/// The sender loses responses, and the receiver callbacks.
fn nothing_is_lost_or_repeated(stage: &Stage, numbered: bool) {
    let [sender, receiver] = stage.federates();
    let note = sender.handles().note;
    sender.publish_interaction_class(note);
    receiver.listen(note);
    for round in 0..10 {
        receiver.invoke::<()>(Request::CutConnection { numbered });
        for serial in 0..5 {
            if serial == round % 5 {
                sender.invoke::<()>(Request::CutConnection { numbered });
            }
            sender.send_interaction(note, NO_VALUES, vec![round, serial], None);
        }
        for serial in 0..5 {
            next!(receiver, ReceiveInteraction { tag, .. } if *tag == [round, serial]);
        }
    }
    receiver.quiet();
    sender.quiet();
}
