//! Object instance names (6.2 to 6.7).

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Federation, Out};
use crate::protocol::wire::Answer;
use crate::protocol::*;

/// The names that are reserved or in use. Generated names are not among them.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Names(Map<String, Name>);

#[derive(Default, Serialize, Deserialize)]
struct Name {
    holder: Option<FederateHandle>,
    is_in_use: bool,
    /// The object instance that had it is gone. Its holder keeps it (6.3), and since many federates
    /// expect a deletion to free it, may also reserve it once more.
    is_spent: bool,
}

impl Names {
    fn reserve(&mut self, federate: FederateHandle, name: &str) -> bool {
        let entry = self.0.entry(name.to_owned()).or_default();
        let is_free =
            !entry.is_in_use && entry.holder.is_none_or(|holder| holder == federate && entry.is_spent);
        if is_free {
            (entry.holder, entry.is_spent) = (Some(federate), false);
        }
        is_free
    }

    pub fn release(&mut self, federate: FederateHandle, name: &str) {
        self.edit(name, |entry| entry.holder = entry.holder.filter(|&holder| holder != federate));
    }

    pub fn release_all(&mut self, federate: FederateHandle) {
        self.0.retain(|_, entry| {
            entry.holder.take_if(|holder| *holder == federate);
            entry.holder.is_some() || entry.is_in_use
        });
    }

    /// HLA 1.3 has no reservation, so there any name will do that no other federate holds.
    pub fn check(&self, federate: FederateHandle, edition: Edition, name: &str) -> Result<()> {
        let entry = self.0.get(name);
        ensure!(entry.is_none_or(|entry| !entry.is_in_use), ObjectInstanceNameInUse, "{name:?} is in use");
        if edition == Edition::Hla13 {
            let is_free = entry.is_none() && ObjectInstanceHandle::from_generated_name(name).is_none();
            ensure!(
                is_free,
                ObjectInstanceNameInUse,
                "{name:?} is reserved by another federate or by the RTI"
            );
            return Ok(());
        }
        let is_held = entry.is_some_and(|entry| entry.holder == Some(federate));
        ensure!(is_held, ObjectInstanceNameNotReserved, "this federate has not reserved {name:?}");
        Ok(())
    }

    pub fn set_in_use(&mut self, name: &str, is_in_use: bool) {
        if is_in_use && !self.0.contains_key(name) {
            self.0.insert(name.to_owned(), Name::default());
        }
        self.edit(name, |entry| (entry.is_in_use, entry.is_spent) = (is_in_use, !is_in_use));
    }

    fn edit(&mut self, name: &str, change: impl FnOnce(&mut Name)) {
        let Some(entry) = self.0.get_mut(name) else { return };
        change(entry);
        if entry.holder.is_none() && !entry.is_in_use {
            self.0.swap_remove(name);
        }
    }
}

fn check_legal(name: &str) -> Result<()> {
    ensure!(!name.is_empty(), IllegalName, "an object instance name may not be empty");
    ensure!(!name.starts_with("HLA"), IllegalName, "{name:?} begins with HLA, which is kept for the RTI");
    Ok(())
}

impl Federation {
    pub(super) fn reserve_name(
        &mut self,
        caller: FederateHandle,
        name: &str,
        out: &mut Out,
    ) -> Result<Answer> {
        check_legal(name)?;
        let is_reserved = self.names.reserve(caller, name);
        let result = if is_reserved {
            Callback::ObjectInstanceNameReservationSucceeded { name: name.into() }
        } else {
            Callback::ObjectInstanceNameReservationFailed { name: name.into() }
        };
        self.tell(caller, out, &result);
        Ok(Answer::Reserved(is_reserved.then(|| name.to_owned()).into_iter().collect()))
    }

    pub(super) fn reserve_names(
        &mut self,
        caller: FederateHandle,
        names: &[String],
        out: &mut Out,
    ) -> Result<Answer> {
        ensure!(!names.is_empty(), NameSetWasEmpty, "no name was given");
        names.iter().try_for_each(|name| check_legal(name))?;
        let names: BTreeSet<_> = names.iter().cloned().collect();
        let (reserved, taken): (Vec<_>, Vec<_>) =
            names.into_iter().partition(|name| self.names.reserve(caller, name));
        if !reserved.is_empty() {
            self.tell(
                caller,
                out,
                &Callback::MultipleObjectInstanceNameReservationSucceeded { names: (&reserved).into() },
            );
        }
        if !taken.is_empty() {
            self.tell(
                caller,
                out,
                &Callback::MultipleObjectInstanceNameReservationFailed { names: taken.into() },
            );
        }
        Ok(Answer::Reserved(reserved))
    }
}
