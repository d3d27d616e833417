//! Serves inspectors.

use super::State;
use crate::federation::host::{ConnectionId, Out};
use crate::federation::inspection::answer;
use crate::protocol::inspection::Inquiry;
use crate::protocol::*;

impl State {
    pub(super) fn inquire(&mut self, from: ConnectionId, inquiry: Inquiry, out: &mut Out) {
        if let Err(error) = self.serve_inquiry(from, inquiry, out) {
            answer(from, Err::<(), _>(error), out);
        }
    }

    fn serve_inquiry(&mut self, from: ConnectionId, inquiry: Inquiry, out: &mut Out) -> Result<()> {
        ensure!(
            self.membership(from).is_none(),
            FederateIsExecutionMember,
            "a joined federate cannot inspect"
        );
        match inquiry {
            Inquiry::List => answer(from, Ok(Vec::from_iter(self.names.keys())), out),
            Inquiry::Open(name) => {
                out.host.authorize(from, &Operation::to_inspect(&name))?;
                self.find(&name)?;
                self.connections.entry(from).and_modify(|connection| _ = connection.opened.insert(name));
                answer(from, Ok(()), out);
            }
            Inquiry::About(name, question) => {
                let is_open = self.connections.get(&from).is_some_and(|it| it.opened.contains(&name));
                ensure!(is_open, Unauthorized, "{name:?} has not been opened for inspection");
                let id = self.find(&name)?;
                self.at_work = Some(id);
                self.federations[&id].answer_question(from, question, out)?;
                self.unsettled.push(id);
            }
        }
        Ok(())
    }

    pub(super) fn close_taps(&mut self, connection: ConnectionId, out: &mut Out) {
        for name in self.connections.get(&connection).iter().flat_map(|connection| &connection.opened) {
            if let Some(id) = self.names.get(name) {
                self.federations[id].close_tap(connection, out);
            }
        }
    }
}
