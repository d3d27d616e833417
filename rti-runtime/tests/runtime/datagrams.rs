//! Best-effort messages over UDP.

use std::sync::atomic::Ordering;
use std::time::Duration;

use partita::server::ServerOptions;
use partita::*;

use crate::relay::{Meddler, Relay};
use crate::support::*;

/// A sender and a receiver, each behind a relay.
struct Pair {
    sender: Member,
    receiver: Member,
    relays: [Relay; 2],
    _execution: Execution,
}

impl Pair {
    fn new(link: Link, options: ServerOptions, meddler: Meddler) -> Pair {
        let execution = Execution::with(link, options);
        let relays = [Relay::to(&execution), Relay::to(&execution)];
        relays.iter().for_each(|relay| *relay.state.meddler.lock() = meddler);
        let sender = relays[0].view(&execution).join("sender");
        Pair {
            sender,
            receiver: relays[1].view(&execution).subscriber("receiver"),
            relays,
            _execution: execution,
        }
    }

    /// How many datagrams have carried messages to the server, and from it.
    fn datagrams(&self) -> [usize; 2] {
        [0, 1].map(|leg| self.relays[leg].state.datagrams[leg].load(Ordering::SeqCst))
    }

    fn scatter(&self, number: usize, size: usize) {
        let leaflet = class(&self.sender, "Leaflet");
        self.sender.send_interaction(leaflet, Values::default(), numbered(number, size), None).unwrap();
    }

    /// Sends this many one by one, and expects each.
    fn exchange(&self, count: usize) {
        for number in 0..count {
            self.scatter(number, 100);
            assert_eq!(self.receiver.letter(), numbered(number, 100));
        }
    }

    /// The numbers that arrive before a reliable message that is sent now.
    fn arrivals(&self) -> Vec<usize> {
        post(&self.sender, b"last").unwrap();
        let tags = std::iter::repeat_with(|| self.receiver.letter()).take_while(|tag| tag != b"last");
        tags.map(|tag| u64::from_le_bytes(*tag.first_chunk().unwrap()) as usize).collect()
    }
}

const FAITHFUL: Meddler = |_, datagram, _| vec![datagram];
const BLOCKED: Meddler = |_, _, _| Vec::new();

#[test]
fn best_effort_messages_go_over_udp_both_ways() {
    let pair = Pair::new(Link::Tcp, ServerOptions::default(), FAITHFUL);
    await_condition(|| {
        pair.exchange(100);
        pair.datagrams().iter().all(|&count| count > 200)
    });
    // One that no datagram holds keeps its place among them.
    pair.scatter(0, 5000);
    pair.scatter(1, 100);
    assert_eq!([pair.receiver.letter(), pair.receiver.letter()], [numbered(0, 5000), numbered(1, 100)]);
}

#[test]
fn they_go_over_the_connection_where_udp_is_blocked_or_off_or_under_tls() {
    for (link, udp, meddler) in
        [(Link::Tcp, true, BLOCKED), (Link::Tcp, false, FAITHFUL), (Link::Tls, true, FAITHFUL)]
    {
        let pair = Pair::new(link, ServerOptions { udp, ..ServerOptions::default() }, meddler);
        pair.exchange(100);
        assert_eq!(pair.datagrams(), [0, 0]);
    }
}

#[test]
fn they_move_to_the_connection_when_udp_stops_getting_through_and_back_again() {
    let pair = Pair::new(Link::Tcp, ServerOptions::default(), FAITHFUL);
    await_condition(|| {
        pair.exchange(10);
        !pair.datagrams().contains(&0)
    });
    pair.relays.iter().for_each(|relay| *relay.state.meddler.lock() = BLOCKED);
    await_condition(|| {
        (0..10).for_each(|_| pair.scatter(0, 1000));
        pair.receiver.evoke_callback(Duration::from_millis(5)).unwrap();
        !pair.receiver.callbacks.is_empty()
    });
    pair.arrivals();
    pair.exchange(100);

    pair.relays.iter().for_each(|relay| *relay.state.meddler.lock() = FAITHFUL);
    let before = pair.datagrams();
    await_condition(|| {
        pair.exchange(10);
        pair.datagrams().iter().zip(before).all(|(&now, before)| now > before)
    });
}

#[test]
fn datagrams_that_are_lost_late_repeated_or_damaged_change_no_order() {
    let meddler: Meddler = |number, mut datagram, previous| match number % 7 {
        2 => Vec::new(),
        3 => vec![datagram, previous.to_vec()],
        5 => {
            datagram[64] ^= 1;
            vec![datagram, vec![1, 2, 3]]
        }
        _ => vec![datagram.clone(), datagram],
    };
    let pair = Pair::new(Link::Tcp, ServerOptions::default(), meddler);
    let mut next = 0;
    await_condition(|| {
        let round = next..next + 1 + next % 9;
        for number in round.clone() {
            pair.scatter(number, 700);
            pair.receiver.evoke_callback(Duration::from_millis(3)).unwrap();
        }
        let arrivals = pair.arrivals();
        assert!(arrivals.is_sorted_by(|a, b| a < b) && arrivals.iter().all(|number| round.contains(number)));
        next = round.end;
        pair.datagrams().iter().all(|&count| count > 100)
    });
}

#[test]
fn a_datagram_waits_for_the_reliable_message_before_it() {
    let pair = Pair::new(Link::Tcp, ServerOptions::default(), FAITHFUL);
    await_condition(|| {
        post(&pair.sender, &numbered(0, 300_000)).unwrap();
        pair.scatter(1, 100);
        assert!([pair.receiver.letter(), pair.receiver.letter()] == [numbered(0, 300_000), numbered(1, 100)]);
        pair.datagrams().iter().all(|&count| count > 10)
    });
}

#[test]
fn a_subscriber_that_never_evokes_gets_all_up_to_the_limit_and_no_more() {
    const LIMIT: usize = 4 << 20;
    let execution =
        Execution::with(Link::Tcp, ServerOptions { backlog_limit: LIMIT as u64, ..<_>::default() });
    let (sender, receiver) = (execution.join("sender"), execution.subscriber("receiver"));
    let leaflet = class(&sender, "Leaflet");
    for number in 0..3 * LIMIT / 1000 {
        sender.send_interaction(leaflet, Values::default(), numbered(number, 1000), None).unwrap();
        if number % 20 == 0 {
            sender.destroy_federation_execution("none").unwrap_err();
            receiver.destroy_federation_execution("none").unwrap_err();
        }
    }
    post(&sender, b"last").unwrap();
    sender.list_federation_executions().unwrap();
    let kept = Vec::from_iter(std::iter::repeat_with(|| receiver.letter()).take_while(|tag| tag != b"last"));
    assert!((LIMIT / 1100..(LIMIT + (2 << 20)) / 1000).contains(&kept.len()), "{}", kept.len());
    assert!(kept.iter().take(LIMIT / 1100).enumerate().all(|(number, tag)| *tag == numbered(number, 1000)));
}
