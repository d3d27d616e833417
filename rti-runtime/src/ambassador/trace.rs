//! `PARTITA_TRACE`: a line for each call when it ends, and for each callback before it is invoked.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::OpenOptionsExt;
use std::time::SystemTime;
use std::{env, mem, process};

use parking_lot::Mutex;
use partita_core::federate::Federate;

use super::{Ambassador, FederateAmbassador, await_link};
use crate::{Call, Callback, Error, Reply, Result, guest};

const CALL: char = '>';
const CALLBACK: char = '<';

pub(super) struct Trace {
    /// Or why it could not be opened.
    file: Result<File, String>,
    /// The latest line, if it was of an evoke, and how often that has been repeated since.
    evocations: Mutex<(String, u64)>,
}

impl Trace {
    pub fn from_environment() -> Option<Box<Trace>> {
        let setting = env::var_os("PARTITA_TRACE")?;
        let file = match setting.to_str() {
            Some("" | "0" | "off" | "false" | "no") => return None,
            Some("1" | "on" | "true" | "yes" | "stderr") => {
                io::stderr().as_fd().try_clone_to_owned().map(File::from)
            }
            text => {
                let path = text
                    .map_or(setting.clone(), |text| text.replace("%p", &process::id().to_string()).into());
                OpenOptions::new().append(true).create(true).mode(0o600).open(path)
            }
        };
        let file =
            file.map_err(|error| format!("cannot write to {setting:?}, which PARTITA_TRACE names: {error}"));
        Some(Box::new(Trace { file, evocations: Mutex::default() }))
    }

    fn write(&self, name: &str, direction: char, text: &str, is_evocation: bool) {
        let Ok(file) = &self.file else { return };
        let mut evocations = self.evocations.lock();
        // A program that waits evokes a great many times, to no effect.
        if is_evocation && evocations.0 == text {
            evocations.1 += 1;
            return;
        }
        let (earlier, repeats) =
            mem::replace(&mut *evocations, (if is_evocation { text.to_owned() } else { String::new() }, 0));
        let mut lines = if repeats > 0 {
            line(name, CALL, &format!("{earlier} ({repeats} more)"))
        } else {
            String::new()
        };
        lines += &line(name, direction, text);
        // The federate matters more than its trace.
        let _ = guest::without_sigpipe(|| { file }.write_all(lines.as_bytes()));
    }
}

fn line(name: &str, direction: char, text: &str) -> String {
    let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let (hours, minutes, seconds) = (now.as_secs() / 3600 % 24, now.as_secs() / 60 % 60, now.as_secs() % 60);
    let mut line = format!("{hours:02}:{minutes:02}:{seconds:02}.{:06} ", now.subsec_micros());
    for c in name.chars().chain([' ', direction, ' ']).chain(text.chars()) {
        match c {
            ' '..='~' => line.push(c),
            _ => line.extend(c.escape_debug()),
        }
    }
    line + "\n"
}

/// A handler whose callbacks are traced.
pub(super) struct Traced(pub Box<dyn FederateAmbassador>);

impl FederateAmbassador for Traced {
    fn callback(&mut self, rti: &Ambassador, callback: &Callback<'_>) -> Result<()> {
        rti.trace(CALLBACK, false, |federate| federate.narrate_callback(callback));
        self.0.callback(rti, callback)
    }
}

impl Ambassador {
    #[inline]
    pub(super) fn is_traced(&self) -> bool {
        self.shared.trace.is_some()
    }

    pub(super) fn check_trace(&self) -> Result<()> {
        let failure = self.shared.trace.as_ref().and_then(|trace| trace.file.as_ref().err());
        failure.map_or(Ok(()), |cause| Err(error!(ConnectionFailed, "{cause}")))
    }

    #[cold]
    pub(super) fn call_and_trace(&self, call: &Call) -> Result<Reply> {
        let result = self.invoke(call);
        if result.is_ok() && matches!(call, Call::JoinFederationExecution { .. }) {
            let mut state = self.shared.state.lock();
            let serial = state.serial;
            state.connection.iter_mut().for_each(|connection| connection.federate.ask_for_names());
            // A connection that is lost here shows in the next call.
            let _ = await_link(&mut state, serial, |connection| {
                (!connection.federate.awaits_names()).then_some(())
            });
        }
        self.trace(CALL, false, |federate| federate.narrate_call(call, result.as_ref()));
        result
    }

    /// For the services that are not a [`Call`]. `outcome` is what it returned, if anything.
    #[cold]
    pub(super) fn trace_service(
        &self,
        title: &str,
        arguments: &str,
        outcome: Result<Option<String>, &Error>,
    ) {
        self.trace(CALL, title.starts_with("Evoke"), |_| {
            let ending = match outcome {
                Ok(value) => value.map(|value| format!(" -> {value}")).unwrap_or_default(),
                Err(error) => format!(" throws {error}"),
            };
            format!("{}{}({arguments}){ending}", title[..1].to_lowercase(), &title[1..])
        });
    }

    fn trace(&self, direction: char, is_evocation: bool, narrate: impl FnOnce(&mut Federate) -> String) {
        let Some(trace) = &self.shared.trace else { return };
        let (name, text) = match &mut self.shared.state.lock().connection {
            Some(connection) => {
                (connection.federate.name().map(str::to_owned), narrate(&mut connection.federate))
            }
            None => (None, narrate(&mut Federate::new(self.edition()))),
        };
        trace.write(&name.unwrap_or_else(|| format!("[{}]", process::id())), direction, &text, is_evocation);
    }
}
