//! What a `tick` that finds no callback says about the program.

use crate::federate::Federate;

/// Programs tick in a loop to wait, and also between sends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idleness {
    /// It has sent a message since it last found nothing.
    Sending,
    Polling,
    /// It has asked to advance.
    AwaitingGrant,
}

impl Federate {
    /// Notes a tick that has found no callback.
    pub fn note_idle_tick(&mut self) -> Idleness {
        let Some(member) = &mut self.member else { return Idleness::Polling };
        let sent = member.tally.updates + member.tally.interactions_sent.total();
        if std::mem::replace(&mut member.hla13.sent_at_tick, sent) != sent {
            Idleness::Sending
        } else if member.temporal.advance.is_some() {
            Idleness::AwaitingGrant
        } else {
            Idleness::Polling
        }
    }
}
