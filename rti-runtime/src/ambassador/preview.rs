//! Batches of callbacks, for a binding whose every crossing into its language is costly.

use std::cell::RefCell;

use partita_core::federate::Delivery;

use super::Ambassador;
use crate::Callback;

thread_local! {
    /// Kept for its buffers.
    static PREVIEW: RefCell<Delivery> = RefCell::default();
}

impl Ambassador {
    /// Within a callback, shows up to `limit` of the callbacks that are ready to follow it, for as long as they
    /// are receive-order messages that change nothing. Returns how many. `show` must not call the ambassador.
    ///
    /// The caller may invoke them in order, until callbacks are disabled or a call returns that does not
    /// [keep previews](crate::Call::keeps_previews). It reports how many with [`Self::skip_previews`] before its
    /// own callback returns. The others stay in the queue.
    #[inline]
    pub fn preview_callbacks(&self, limit: usize, mut show: impl FnMut(&Callback)) -> usize {
        let mut state = self.shared.state.lock();
        let may_preview = state.is_within_callback() && !state.callbacks_disabled && !self.is_traced();
        let Some(connection) = state.connection.as_mut().filter(|_| may_preview) else { return 0 };
        let mut count = 0;
        PREVIEW.with_borrow_mut(|delivery| {
            while count < limit
                && connection.has_more_frames_than(count)
                && connection.federate.preview_callback(count, delivery)
            {
                show(&delivery.callback());
                count += 1;
            }
        });
        connection.spread_news();
        count
    }

    /// Counts the first `count` of the previewed callbacks as delivered.
    #[inline]
    pub fn skip_previews(&self, count: usize) {
        if let Some(connection) = &mut self.shared.state.lock().connection {
            connection.federate.skip_previews(count);
        }
    }
}
