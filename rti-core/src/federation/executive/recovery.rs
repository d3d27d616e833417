//! What is left to trust after a panic: everything but the one federation that was being worked on.

use super::Executive;
use crate::federation::host::{Buffers, ConnectionId};

impl Executive {
    /// Follows a panic in any other method. It ends the federation execution that was being worked on, if one was,
    /// and gives its name and the connections of its federates and inspectors. The host must disconnect those.
    pub fn recover(&mut self) -> Option<(String, Vec<ConnectionId>)> {
        // A request that was cut short must not keep frames back.
        self.buffers = Buffers::default();
        let state = &mut self.state;
        let id = state.at_work.take()?;
        let (name, _) = state.names.extract_if(.., |_, other| *other == id).next()?;
        state.federations.swap_remove(&id);
        state.time_choices.swap_remove(&id);
        let involved =
            state.connections.iter().filter(|(_, it)| it.federation == Some(id) || it.opened.contains(&name));
        let connections = involved.map(|(&connection, _)| connection).collect();
        Some((name, connections))
    }
}
