//! An executive and two joined federates, on links that deliver at once.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use partita_core::federate::{Delivery, Federate, Outcome};
use partita_core::federation::{ConnectionId, Executive, ExecutiveOptions, Host, Peer, SaveStore, Traffic};
use partita_core::protocol::*;
use partita_soak::{FEDERATION, Menu, SERVICES, declarations, module};

/// It only makes calls, and must never lose its connection.
pub const HONEST: usize = 0;
/// Its link also carries forged frames.
pub const UNRULY: usize = 1;

/// Holds one save, under any label.
#[derive(Default)]
pub struct Store(pub Mutex<Vec<u8>>);

impl SaveStore for Store {
    fn write(&self, _: &str, _: &str, bytes: &[u8]) -> Result<(), String> {
        *self.0.lock().unwrap() = bytes.into();
        Ok(())
    }

    fn read(&self, _: &str, _: &str) -> Result<Vec<u8>, String> {
        Ok(self.0.lock().unwrap().clone())
    }
}

#[derive(Default)]
struct Links {
    downlinks: VecDeque<(usize, Vec<u8>)>,
    now: Duration,
}

impl Host for Links {
    fn send(&mut self, to: ConnectionId, frame: &[u8], _: Traffic) {
        self.downlinks.push_back((to.0 as usize, frame.into()));
    }

    fn now(&self) -> Duration {
        self.now
    }
}

pub struct Scene {
    pub store: Arc<Store>,
    /// The names of the honest federate's callbacks.
    pub callbacks: Vec<&'static str>,
    /// If present, it collects the frames on the unruly federate's link: whether each went up, and its bytes.
    pub recording: Option<Vec<(bool, Vec<u8>)>>,
    executive: Executive,
    federates: [Federate; 2],
    menus: [Menu; 2],
    links: Links,
    is_cut: bool,
}

impl Scene {
    pub fn new() -> Self {
        let store = Arc::new(Store::default());
        let mut scene = Self {
            executive: Executive::new(ExecutiveOptions { store: Some(store.clone()), ..Default::default() }),
            store,
            callbacks: Vec::new(),
            recording: None,
            federates: [Edition::Ieee2025; 2].map(Federate::new),
            menus: [0, 1].map(Menu::new),
            links: Links::default(),
            is_cut: false,
        };
        for who in [HONEST, UNRULY] {
            scene.executive.connect(ConnectionId(who as u32), Peer::default());
        }
        let (federation, nothing) = (Text::from(FEDERATION), Text::default());
        let create = Call::CreateFederationExecution {
            federation: federation.clone(),
            modules: vec![module()].into(),
            mim: None,
            time_implementation: nothing.clone(),
        };
        let join = Call::JoinFederationExecution {
            name: None,
            federate_type: nothing,
            federation,
            modules: List::default(),
        };
        scene.call(HONEST, &create).unwrap();
        for who in [HONEST, UNRULY] {
            for call in [&join].into_iter().chain(&declarations()) {
                scene.call(who, call).unwrap();
            }
        }
        scene
    }

    /// The reply, if the call succeeded.
    pub fn call(&mut self, who: usize, call: &Call) -> Option<Reply> {
        let outcome = self.federates[who].call(call);
        self.carry();
        let reply = match outcome.ok()? {
            Outcome::Done(reply) => reply,
            Outcome::Pending(ticket) => self.federates[who].take_reply(ticket)?.ok()?,
        };
        self.menus[who].note_reply(&reply);
        Some(reply)
    }

    /// Has both federates keep time, and make so many random calls between them. Gives those that succeeded.
    pub fn improvise(&mut self, seed: u64, count: usize) -> Vec<(usize, Call<'static>)> {
        let mut made = Vec::new();
        for who in [HONEST, UNRULY] {
            self.menus[who].rng.seed(2 * seed + who as u64);
            made.push((who, Call::EnableTimeRegulation { lookahead: 1.0.into() }));
            made.push((who, Call::EnableTimeConstrained {}));
        }
        made.retain(|(who, call)| self.call(*who, call).is_some());
        for who in [HONEST, UNRULY].into_iter().cycle().take(count) {
            let menu = &mut self.menus[who];
            let call = SERVICES[menu.rng.usize(..SERVICES.len())](menu);
            let ends_all =
                matches!(call, Call::ResignFederationExecution { .. } | Call::RequestFederationSave { .. });
            if !ends_all && self.call(who, &call).is_some() {
                made.push((who, call));
            }
        }
        made
    }

    /// Hands the executive a frame from the unruly federate.
    pub fn forge_up(&mut self, frame: &[u8]) {
        self.send_up(UNRULY, frame);
        self.carry();
    }

    /// Hands the unruly federate a frame.
    pub fn forge_down(&mut self, frame: &[u8]) {
        self.links.downlinks.push_back((UNRULY, frame.into()));
        self.carry();
    }

    /// Hands the honest federate a frame that has not been through the executive.
    pub fn forge_on_lane(&mut self, frame: &[u8]) {
        if self.federates[HONEST].receive_from_lane(frame.into()).is_ok() {
            self.carry();
        }
    }

    pub fn let_time_pass(&mut self) {
        self.links.now += Duration::from_secs(1);
        self.carry();
    }

    /// The honest federate is still served.
    pub fn check(&mut self) {
        assert_eq!(self.call(HONEST, &Call::ListFederationExecutions {}), Some(Reply::None));
        assert!(!self.callbacks.contains(&"ConnectionLost"));
    }

    fn send_up(&mut self, who: usize, frame: &[u8]) {
        if who == UNRULY {
            if self.is_cut {
                return;
            }
            self.recording.iter_mut().for_each(|frames| frames.push((true, frame.into())));
        }
        let connection = ConnectionId(who as u32);
        if let Err(violation) = self.executive.receive(connection, frame, &mut self.links) {
            assert_eq!(who, UNRULY, "the executive blames the honest federate for {violation}");
            self.executive.disconnect(connection, "a violation", &mut self.links);
            self.is_cut = true;
        }
    }

    /// Carries every frame, and invokes every callback.
    fn carry(&mut self) {
        let mut delivery = Delivery::default();
        loop {
            for who in [HONEST, UNRULY] {
                let outbound = std::mem::take(self.federates[who].outbound());
                let mut rest = &outbound[..];
                while let Some((length, after)) = rest.split_first_chunk() {
                    let frame;
                    (frame, rest) = after.split_at(u32::from_le_bytes(*length) as usize);
                    self.send_up(who, frame);
                }
            }
            self.executive.settle(&mut self.links);
            while let Some((who, frame)) = self.links.downlinks.pop_front() {
                if let (UNRULY, Some(frames)) = (who, &mut self.recording) {
                    frames.push((false, frame.clone()));
                }
                let taken = self.federates[who].receive(frame);
                assert!(who == UNRULY || taken.is_ok(), "the honest federate got {taken:?}");
            }
            for who in [HONEST, UNRULY] {
                while self.federates[who].next_callback(&mut delivery) {
                    let callback = delivery.callback().as_ref().clone().into_owned();
                    self.menus[who].note_callback(&callback);
                    self.callbacks.extend((who == HONEST).then(|| callback.name()));
                }
            }
            if self.federates.iter_mut().all(|federate| federate.outbound().is_empty()) {
                return;
            }
        }
    }
}
