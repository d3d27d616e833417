//! Looking ahead in the queue, for an API that pays for each crossing into its language and so invokes
//! callbacks in batches.

use super::{Delivery, Federate};
use crate::protocol::message::{Kind, Message};
use crate::protocol::{Call, ServiceGroup, wire};

/// A larger message is worth a crossing of its own, and not worth copying.
const LARGEST_PREVIEW: usize = 4 << 10;

impl Federate {
    /// How many frames wait for their callback.
    #[inline]
    pub fn queued_frames(&self) -> usize {
        self.inbox.len()
    }

    /// Puts the callback that has `index` previews before it in `delivery`, and leaves it in the queue. False
    /// unless it is a message that changes nothing that the federate sees, and cannot be retracted.
    #[inline]
    pub fn preview_callback(&mut self, index: usize, delivery: &mut Delivery) -> bool {
        let may_preview = self.takes_messages() && !self.is_reported();
        let Some(member) = &mut self.member else { return false };
        if !may_preview || member.switches.convey_region_designator_sets {
            return false;
        }
        let is_previewed = self.inbox.preview(index).is_some_and(|frame| {
            has_no_effect(frame) && member.admit_copy(frame, delivery, &mut self.outbox)
        });
        if is_previewed {
            self.adapt(delivery);
        }
        is_previewed
    }

    /// The first `count` previews have been invoked, and leave the queue.
    #[inline]
    pub fn skip_previews(&mut self, count: usize) {
        let Some(member) = &mut self.member else { return };
        self.inbox.skip_previews(count, |frame| {
            Message::parse(frame).iter().for_each(|it| member.count_received(it))
        });
    }
}

#[inline]
fn has_no_effect(frame: &[u8]) -> bool {
    frame.len() <= LARGEST_PREVIEW
        && frame.first().is_some_and(|&kind| kind >= wire::FIRST_MESSAGE)
        && Message::parse(frame)
            .is_ok_and(|message| message.kind != Kind::Delete && message.header.retraction().is_none())
}

impl Call<'_> {
    /// Whether previews of callbacks are sure to be still right after this call.
    #[inline]
    pub fn keeps_previews(&self) -> bool {
        match self {
            Self::UpdateAttributeValues { .. }
            | Self::SendInteraction { .. }
            | Self::SendInteractionWithRegions { .. }
            | Self::SendDirectedInteraction { .. } => true,
            Self::SetSwitch { .. } => false,
            _ => self.group() == ServiceGroup::Support,
        }
    }
}
