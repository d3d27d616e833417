//! One federation: the production executive and federates, joined by links that delay and interleave.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fastrand::Rng;
use partita_core::federate::{Delivery, Federate, Outcome};
use partita_core::federation::{ConnectionId, Executive, ExecutiveOptions, Host, Peer, SaveStore, Traffic};
use partita_core::protocol::*;

use crate::Counts;
use crate::fom::{FOMS, Fom};
use crate::view::View;

pub const FEDERATION: &str = "world";

/// One federate's process.
pub struct Node {
    pub federate: Federate,
    uplink: VecDeque<Vec<u8>>,
    pub pending: Option<(Ticket, Call<'static>)>,
    /// Its latest update or interaction.
    pub last_sent: Option<Call<'static>>,
    /// Present while it is joined.
    pub view: Option<View>,
    pub phase: Phase,
    pub is_connected: bool,
    /// It has died or is being expelled, so nothing more is expected of it.
    pub is_doomed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Phase {
    #[default]
    Active,
    InstructedToSave,
    Saving,
    Saved,
    RestoreBegun,
    /// With the saved federate that it becomes.
    Restoring(FederateHandle),
    Restored(FederateHandle),
    /// The restore has succeeded, but this federate has not been told yet.
    Replaced,
}

/// What the simulation knows of the whole federation. It is saved and restored with the views.
#[derive(Clone, Default)]
pub struct Facts {
    pub classes: BTreeMap<ObjectInstanceHandle, usize>,
    /// Objects for which a deletion has been sent, whose owners may be behind.
    pub ending: BTreeSet<ObjectInstanceHandle>,
    /// Those whose deletion may have been retracted. An owner's update may still cross the removal.
    pub revived: BTreeSet<ObjectInstanceHandle>,
    /// Objects that must be gone in the end.
    pub deleted: BTreeSet<ObjectInstanceHandle>,
    /// Each message's sender, and its name.
    pub senders: BTreeMap<u32, (FederateHandle, String)>,
}

/// A save's label, and the views when it was written.
pub type Saves = BTreeMap<String, (Facts, BTreeMap<FederateHandle, View>)>;

#[derive(Default)]
struct Store {
    files: Mutex<BTreeMap<String, Vec<u8>>>,
    written: Mutex<Option<String>>,
}

impl SaveStore for Store {
    fn write(&self, _: &str, label: &str, bytes: &[u8]) -> Result<(), String> {
        self.files.lock().unwrap().insert(label.into(), bytes.into());
        *self.written.lock().unwrap() = Some(label.into());
        Ok(())
    }

    fn read(&self, _: &str, label: &str) -> Result<Vec<u8>, String> {
        self.files.lock().unwrap().get(label).cloned().ok_or("no such save".into())
    }
}

/// How a frame reaches a federate.
enum Way {
    Executive,
    Lane,
}

struct Links {
    /// A lane's messages stand among the executive's frames as they were sent, which is how the runtime
    /// merges them.
    downlinks: Vec<VecDeque<(Way, Vec<u8>)>>,
    /// Absent for a federate that is on another host.
    route_epochs: Vec<Option<u64>>,
    now: Duration,
    losses: Rng,
}

impl Host for Links {
    fn send(&mut self, to: ConnectionId, frame: &[u8], traffic: Traffic) {
        if traffic != Traffic::BestEffort || self.losses.u8(..8) != 0 {
            self.downlinks[to.0 as usize].push_back((Way::Executive, frame.to_vec()));
        }
    }

    fn route_epoch(&mut self, sender: ConnectionId) -> Option<u64> {
        self.route_epochs[sender.0 as usize]
    }

    fn raise_route_epoch(&mut self, sender: ConnectionId) {
        self.route_epochs[sender.0 as usize].iter_mut().for_each(|epoch| *epoch += 1);
    }

    fn open_lane(&mut self, _: ConnectionId, receiver: ConnectionId) -> Option<Lane> {
        self.route_epoch(receiver).map(|_| Lane(receiver.0.into()))
    }

    fn now(&self) -> Duration {
        self.now
    }
}

pub struct World<'a> {
    pub rng: Rng,
    pub fom: &'static Fom,
    pub uses_floats: bool,
    pub nodes: Vec<Node>,
    pub facts: Facts,
    pub saves: Saves,
    pub restoring_from: String,
    /// The latest time for which a save was requested.
    pub last_save_time: f64,
    pub last_message: u32,
    pub is_destroyed: bool,
    pub calls: u32,
    pub counts: &'a mut Counts,
    pub traces: bool,
    executive: Executive,
    links: Links,
    store: Arc<Store>,
    delivery: Delivery,
}

impl<'a> World<'a> {
    pub fn new(seed: u64, counts: &'a mut Counts, traces: bool) -> Self {
        let (mut rng, store) = (Rng::with_seed(seed), Arc::new(Store::default()));
        let options = ExecutiveOptions { store: Some(store.clone()), ..ExecutiveOptions::default() };
        Self {
            fom: &FOMS[rng.usize(..FOMS.len())],
            uses_floats: rng.bool(),
            links: Links {
                downlinks: Vec::new(),
                route_epochs: Vec::new(),
                now: Duration::ZERO,
                losses: rng.fork(),
            },
            rng,
            nodes: Vec::new(),
            facts: Facts::default(),
            saves: Saves::new(),
            restoring_from: String::new(),
            last_save_time: 0.0,
            last_message: 0,
            is_destroyed: false,
            calls: 0,
            counts,
            traces,
            executive: Executive::new(options),
            store,
            delivery: Delivery::default(),
        }
    }

    pub fn connect(&mut self, edition: Edition) -> usize {
        self.executive.connect(ConnectionId(self.nodes.len() as u32), Peer::default());
        self.links.downlinks.push(VecDeque::new());
        self.links.route_epochs.push((self.rng.u8(..8) != 0).then_some(0));
        let mut federate = Federate::new(edition);
        federate.use_lanes(1);
        self.nodes.push(Node {
            federate,
            uplink: VecDeque::new(),
            pending: None,
            last_sent: None,
            view: None,
            phase: Phase::Active,
            is_connected: true,
            is_doomed: false,
        });
        self.nodes.len() - 1
    }

    pub fn time(&self, time: f64) -> Time {
        if self.uses_floats { Time::Float(time) } else { Time::Integer(time as i64) }
    }

    /// Starts a call, and checks its result if that needs no answer.
    pub fn call(&mut self, node: usize, call: Call<'static>) {
        self.calls += 1;
        self.trace(node, format_args!("calls {call:?}"));
        self.before_call(node, &call);
        let outcome = self.invoke(node, &call);
        if matches!(call, Call::UpdateAttributeValues { .. } | Call::SendInteraction { .. }) {
            self.nodes[node].last_sent = Some(call.clone());
        }
        self.collect(node);
        match outcome {
            Ok(Outcome::Pending(ticket)) => {
                self.called(node, &call);
                self.nodes[node].pending = Some((ticket, call));
            }
            Ok(Outcome::Done(reply)) => {
                self.called(node, &call);
                self.returned(node, &call, Ok(reply));
            }
            Err(error) => self.returned(node, &call, Err(error)),
        }
    }

    /// A message goes past the executive if it may.
    fn invoke(&mut self, node: usize, call: &Call) -> Result<Outcome> {
        let Node { federate, uplink, .. } = &mut self.nodes[node];
        let Some(epoch) = self.links.route_epochs[node] else { return federate.call(call) };
        federate.call_with_lanes(call, epoch, |lanes, parcel| {
            for lane in lanes.iter().filter(|_| uplink.is_empty()) {
                let mut frame = Vec::new();
                parcel.write(|piece| frame.extend(piece));
                self.counts.lane_messages += 1;
                self.links.downlinks[lane.0 as usize].push_back((Way::Lane, frame));
            }
            uplink.is_empty()
        })
    }

    fn collect(&mut self, node: usize) {
        let Node { federate, uplink, .. } = &mut self.nodes[node];
        let mut rest = federate.outbound().as_slice();
        while let Some((length, after)) = rest.split_first_chunk() {
            let (frame, after) = after.split_at(u32::from_le_bytes(*length) as usize);
            uplink.push_back(frame.to_vec());
            rest = after;
        }
        federate.outbound().clear();
    }

    /// Carries one frame to the executive.
    pub fn carry_up(&mut self, node: usize) -> bool {
        let Some(frame) = self.nodes[node].uplink.pop_front() else { return false };
        let taken = self.executive.receive(ConnectionId(node as u32), &frame, &mut self.links);
        assert_eq!(taken, Ok(()), "the executive refused a frame from {node}");
        let written = self.store.written.lock().unwrap().take();
        if let Some(label) = written {
            self.remember(label);
        }
        true
    }

    /// Carries one frame to a federate.
    pub fn carry_down(&mut self, node: usize) -> bool {
        let Some((way, frame)) = self.links.downlinks[node].pop_front() else { return false };
        let Node { federate, pending, .. } = &mut self.nodes[node];
        let taken = match way {
            Way::Executive => federate.receive(frame),
            Way::Lane => federate.receive_from_lane(frame),
        };
        assert_eq!(taken, Ok(()), "{node} refused a frame");
        let result = pending.as_ref().and_then(|(ticket, _)| federate.take_reply(*ticket));
        if let Some((result, (_, call))) = result.and_then(|result| Some((result, pending.take()?))) {
            self.returned(node, &call, result);
        }
        self.collect(node);
        true
    }

    pub fn settle(&mut self) {
        self.links.now += Duration::from_millis(7);
        self.executive.settle(&mut self.links);
    }

    /// Invokes one callback. A program that waits in a call evokes none.
    pub fn evoke(&mut self, node: usize) -> bool {
        if self.nodes[node].pending.is_some() {
            return false;
        }
        let mut delivery = std::mem::take(&mut self.delivery);
        let is_due = self.nodes[node].federate.next_callback(&mut delivery);
        if is_due {
            let callback = delivery.callback();
            self.trace(node, format_args!("gets {callback:?}"));
            self.counts.delivered(&callback);
            self.delivered(node, &callback);
        }
        self.delivery = delivery;
        self.collect(node);
        is_due
    }

    /// Cuts a link. What the federate has sent arrives up to some point.
    pub fn crash(&mut self, node: usize) {
        self.trace(node, format_args!("crashes"));
        let is_whole = self.rng.bool();
        while (is_whole || self.rng.bool()) && self.carry_up(node) {}
        self.doom(node, self.nodes[node].uplink.is_empty());
        self.executive.disconnect(ConnectionId(node as u32), "it crashed", &mut self.links);
        self.links.downlinks[node].clear();
        let Node { federate, uplink, pending, view, is_connected, .. } = &mut self.nodes[node];
        uplink.clear();
        (*is_connected, *view) = (false, None);
        federate.connection_lost("the link was cut");
        if let Some((ticket, _)) = pending.take() {
            assert_eq!(federate.take_reply(ticket).unwrap().unwrap_err().kind(), ErrorKind::NotConnected);
        }
        let mut last = "";
        while federate.next_callback(&mut self.delivery) {
            last = self.delivery.callback().name();
        }
        assert_eq!((last, federate.queued_bytes()), ("ConnectionLost", 0));
        self.counts.delivered(&self.delivery.callback());
    }

    /// Carries every frame and invokes every callback.
    pub fn quiesce(&mut self) {
        loop {
            self.settle();
            let mut is_busy = false;
            for node in self.connected() {
                while self.carry_up(node) || self.carry_down(node) || self.evoke(node) {
                    is_busy = true;
                }
            }
            if !is_busy {
                return;
            }
        }
    }

    pub fn connected(&self) -> Vec<usize> {
        (0..self.nodes.len()).filter(|&node| self.nodes[node].is_connected).collect()
    }

    /// The federates that are joined and staying.
    pub fn members(&self) -> impl Iterator<Item = (usize, &View)> {
        let staying = self.nodes.iter().enumerate().filter(|(_, node)| !node.is_doomed);
        staying.filter_map(|(index, node)| Some((index, node.view.as_ref()?)))
    }

    pub fn views_mut(&mut self) -> impl Iterator<Item = &mut View> {
        self.nodes.iter_mut().filter_map(|node| node.view.as_mut())
    }

    pub fn trace(&self, node: usize, event: std::fmt::Arguments) {
        if self.traces {
            println!("{node} {event}");
        }
    }
}

pub fn number(time: &Time) -> f64 {
    match *time {
        Time::Integer(time) => time as f64,
        Time::Float(time) => time,
        Time::Custom(_) => unreachable!("the simulation uses the standard time types"),
    }
}
