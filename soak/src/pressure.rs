//! Promise 6, on each link, with the memory of the server and of the federates capped. A process that passes its cap
//! fails to allocate, and ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use partita::*;
use partita_soak::{FEDERATION, attribute, interaction_class, module, object_class};
use rustix::process::{Pid, Resource, Rlimit};

use crate::Plan;
use crate::process::{Server, note_progress, until};

const MIB: usize = 1 << 20;
/// What a process may take besides messages: its program's data, stacks, models and buffers.
const OVERHEAD: usize = 96 * MIB;
/// How far a sender may be ahead of the server.
const CREDIT: usize = 4 * MIB;
const MESSAGE_BYTES: usize = 32 << 10;

struct Member {
    rti: Ambassador,
    /// The reliable messages that it has had, each whole and in its turn.
    received: Arc<AtomicUsize>,
}

impl Member {
    /// `huge` is the size of the attribute that it is to expect, if any.
    fn join(address: &str, name: &str, subscribes: bool, huge: usize) -> Result<Member> {
        let (rti, received) = (Ambassador::new(Edition::Ieee2025), Arc::new(AtomicUsize::new(0)));
        let count = received.clone();
        let check = move |_: &Ambassador, callback: &Callback| {
            let bytes = match callback {
                Callback::ReceiveInteraction { class, tag, .. } if *class == interaction_class("Event") => {
                    tag
                }
                Callback::ReflectAttributeValues { values, .. } => {
                    values.iter().next().map_or(&[][..], |it| it.1)
                }
                _ => return Ok(()),
            };
            let block = message(count.fetch_add(1, Ordering::SeqCst));
            let is_right = [MESSAGE_BYTES, huge + 4].contains(&bytes.len())
                && bytes.chunks(MESSAGE_BYTES).all(|chunk| block.starts_with(chunk));
            is_right
                .then_some(())
                .ok_or_else(|| Error::new(ErrorKind::RtiInternalError, "a message is not the next"))
        };
        rti.connect(check, CallbackModel::Evoked, address)?;
        if rti.join_federation_execution(name.to_owned(), "any", FEDERATION, &[]).is_err() {
            rti.create_federation_execution(FEDERATION, &[module()], None, "")?;
            rti.join_federation_execution(name.to_owned(), "any", FEDERATION, &[])?;
        }
        let (unit, marking) = (object_class("Unit"), [attribute("Marking")]);
        rti.publish_object_class_attributes(unit, marking.as_slice())?;
        for class in ["Event", "Chat"].map(interaction_class) {
            rti.publish_interaction_class(class)?;
            if subscribes {
                rti.subscribe_interaction_class(class, true)?;
                rti.subscribe_object_class_attributes(unit, marking.as_slice(), true, "")?;
            }
        }
        Ok(Member { rti, received })
    }

    fn send(&self, class: &str, tag: &[u8]) -> partita::Result<()> {
        note_progress();
        self.rti.send_interaction(interaction_class(class), Values::default(), tag, None).map(drop)
    }

    fn evoke(&self) -> Result<usize> {
        self.rti.evoke_multiple_callbacks(Duration::ZERO, Duration::from_secs(1))?;
        Ok(self.received.load(Ordering::SeqCst))
    }

    fn receive(&self, count: usize) -> Result<()> {
        until("all messages have come", || Ok(self.evoke()? == count))
    }
}

fn message(number: usize) -> Vec<u8> {
    (!number).to_le_bytes().repeat(MESSAGE_BYTES / size_of::<usize>())
}

pub fn run(plan: &Plan) -> Result<()> {
    let (limit, huge) = (plan.size(8, 128) as usize * MIB, plan.size(32, 256) as usize * MIB);
    type Case = fn(&str, usize) -> Result<()>;
    // With the caps of the server, and of this process, which has all the federates.
    let cases: [(&str, Case, usize, [usize; 2]); 3] = [
        ("a subscriber that never evokes", never_evoking, limit, [limit * 5 / 4, limit * 5 / 4]),
        ("two federates that flood each other", flooding, limit, [limit * 5 / 2, limit * 5 / 2]),
        ("a huge attribute for three subscribers", huge_attribute, huge, [2 * huge, 5 * huge]),
    ];
    for (name, case, size, caps) in cases {
        for link in 0..2 {
            let mut server = Server::start_with(&["--backlog-limit", &(limit / MIB).to_string()])?;
            let (address, caps) = (&server.addresses[link], caps.map(|cap| cap + OVERHEAD));
            let processes = [server.process.id(), rustix::process::getpid()];
            processes.iter().zip(caps).try_for_each(|(&process, bytes)| cap(process, bytes))?;
            case(address, size).with_context(|| format!("{name}, at {address}"))?;
            server.process.check_alive()?;
            println!(
                "{name}, at {address}: the server and the federates held up to {:?} MiB, under caps of {:?}",
                [peak_mib(processes[0])?, peak_mib(processes[1])?],
                caps.map(|cap| cap / MIB)
            );
        }
    }
    Ok(())
}

/// Limits a process's private memory, and starts its peak afresh.
fn cap(process: Pid, bytes: usize) -> Result<()> {
    let maximum = rustix::process::getrlimit(Resource::Data).maximum;
    rustix::process::prlimit(Some(process), Resource::Data, Rlimit { current: Some(bytes as u64), maximum })?;
    Ok(fs::write(format!("/proc/{process}/clear_refs"), "5")?)
}

fn peak_mib(process: Pid) -> Result<usize> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    Ok(peak.context("the process has ended")?.parse::<usize>()? >> 10)
}

/// Best-effort messages are dropped, a reliable sender waits while its other calls do not, and then all arrives.
fn never_evoking(address: &str, limit: usize) -> Result<()> {
    let (sender, deaf) =
        (Member::join(address, "sender", false, 0)?, Member::join(address, "deaf", true, 0)?);
    let (flood, sent) = ((2 * limit + 2 * OVERHEAD) / MESSAGE_BYTES, AtomicUsize::new(0));
    let chat = message(0);
    (0..flood).try_for_each(|_| sender.send("Chat", &chat))?;
    sender.rti.list_federation_executions()?;
    deaf.rti.list_federation_executions()?;
    while deaf.rti.evoke_multiple_callbacks(Duration::ZERO, Duration::MAX)? {}
    thread::scope(|scope| {
        let sending = scope.spawn(|| {
            (0..flood).try_for_each(|number| {
                sender.send("Event", &message(number)).map(|()| sent.store(number + 1, Ordering::SeqCst))
            })
        });
        let mut before = 0;
        let waiting = until("the sender waits", || {
            thread::sleep(Duration::from_millis(200));
            let now = sent.load(Ordering::SeqCst) * MESSAGE_BYTES;
            ensure!(now <= limit + 2 * CREDIT, "the sender is {} MiB ahead", now / MIB);
            Ok(std::mem::replace(&mut before, now) == now && now >= limit)
        });
        let outcome = waiting
            .and_then(|()| Ok(sender.rti.list_federation_executions()?))
            .and_then(|()| deaf.receive(flood));
        // Otherwise the sender might wait for ever.
        deaf.rti.abandon();
        outcome.and(Ok(sending.join().expect("the sender does not panic")?))
    })
}

/// A send fails, names the other and loses nothing.
fn flooding(address: &str, limit: usize) -> Result<()> {
    let (left, right) = (Member::join(address, "left", true, 0)?, Member::join(address, "right", true, 0)?);
    let (count, failures) = ((2 * limit + 4 * CREDIT) / MESSAGE_BYTES, AtomicUsize::new(0));
    let flood = |member: Member, other: &str| {
        for number in 0..count {
            while let Err(error) = member.send("Event", &message(number)) {
                ensure!(
                    error.kind() == ErrorKind::RtiInternalError && error.message().contains(other),
                    "{error}"
                );
                failures.fetch_add(1, Ordering::SeqCst);
                member.evoke()?;
            }
            if failures.load(Ordering::SeqCst) > 0 {
                member.evoke()?;
            }
        }
        member.receive(count)
    };
    thread::scope(|scope| {
        let other = scope.spawn(|| flood(left, "\"right\""));
        flood(right, "\"left\"").and(other.join().expect("a sender does not panic"))
    })?;
    ensure!(failures.into_inner() > 0, "no send failed");
    Ok(())
}

fn huge_attribute(address: &str, bytes: usize) -> Result<()> {
    let sender = Member::join(address, "sender", false, bytes)?;
    let receivers = ["a", "b", "c"]
        .iter()
        .map(|name| Member::join(address, name, true, bytes))
        .collect::<Result<Vec<_>>>()?;
    let object = sender.rti.register_object_instance(object_class("Unit"), None)?;
    let mut value = message(0).repeat(bytes / MESSAGE_BYTES + 1);
    // As long as an HLAopaqueData of that size, which needs padding.
    value.truncate(bytes + 4);
    sender.rti.update_attribute_values(object, &[(attribute("Marking"), &value[..])], b"", None)?;
    receivers.iter().try_for_each(|receiver| receiver.receive(1))?;
    sender.send("Event", &message(1))?;
    receivers.iter().try_for_each(|receiver| receiver.receive(2))
}
