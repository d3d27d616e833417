//! A federate on each link is stopped, as in a debugger, while messages pile up for it. Then it answers them all.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rustix::process::Signal;

use crate::player::{ECHO, PLAIN, Player, attend_all, check_both_run};
use crate::process::{Server, note_progress, until};
use crate::victim::Activity;
use crate::{Plan, victim};

/// In all, far more than a ring or a socket holds, and less than the backlog limit.
const MESSAGES: u32 = 3000;
const MESSAGE_BYTES: usize = 16 << 10;

pub fn run(plan: &Plan) -> Result<()> {
    let server = Server::start()?;
    let mut residents = Player::residents(&server.addresses)?;
    let (mut sleepers, mut handles) = (Vec::new(), Vec::new());
    for address in &server.addresses {
        let mut process = victim::start(address, address, Activity::Echo)?;
        process.read_line()?;
        handles.push(residents[0].rti.get_federate_handle(&**address)?);
        sleepers.push(process);
    }
    let (pause, messages) = (Duration::from_secs(plan.size(1, 300).into()), plan.size(500, MESSAGES));
    let answers =
        |resident: &Player| handles.iter().map(|&it| resident.has_heard(it, ECHO)).min().unwrap_or(0);

    // They are stopped with answers on the way.
    let mut sent = 0;
    until("both answer", || {
        residents[0].send(PLAIN, 8)?;
        sent += 1;
        attend_all(&mut residents).map(|()| answers(&residents[0]) > 0)
    })?;
    sleepers.iter().try_for_each(|sleeper| sleeper.signal(Signal::STOP))?;
    let stopped = Instant::now();
    for index in 1..=messages {
        residents[index as usize % 2].send(PLAIN, MESSAGE_BYTES)?;
        attend_all(&mut residents)?;
        note_progress();
        thread::sleep((pause * index / messages).saturating_sub(stopped.elapsed()));
    }
    sent += u64::from(messages);
    ensure!(answers(&residents[0]) < sent, "they answered while they were stopped");

    sleepers.iter().try_for_each(|sleeper| sleeper.signal(Signal::CONT))?;
    println!(
        "stopped for {:.0?}, while {messages} messages of {MESSAGE_BYTES} bytes came",
        stopped.elapsed()
    );
    until("every message is answered", || {
        sleepers.iter_mut().try_for_each(|sleeper| sleeper.check_alive())?;
        attend_all(&mut residents).map(|()| residents.iter().all(|resident| answers(resident) == sent))
    })?;
    check_both_run(&mut residents)
}
