//! Once buffers have their size, updates allocate nothing: not in a sender, a receiver, the server, or any
//! thread between them. The count is the whole process's, so this is a program of its own, with one test.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use partita::server::{Server, ServerOptions};
use partita::*;

/// More than a short list of receivers holds.
const FEDERATES: usize = 7;
const STEPS: usize = 50;
const MODEL: &str = "(FED (Federation steady) (FEDversion v1.3) (spaces (space Map (dimension X)))
    (objects (class ObjectRoot (attribute privilegeToDelete reliable timestamp)
        (class Thing (attribute A reliable timestamp Map) (attribute B reliable timestamp Map))))
    (interactions (class InteractionRoot reliable receive (class Event reliable timestamp))))";

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: it passes each call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[derive(Default)]
struct Counts {
    messages: AtomicUsize,
    answers: AtomicUsize,
}

struct Member {
    rti: Ambassador,
    counts: Arc<Counts>,
    attributes: [AttributeHandle; 2],
    event: InteractionClassHandle,
    object: ObjectInstanceHandle,
}

impl Member {
    /// Every other member subscribes to only a part of each update, and every third has an update region.
    fn join(address: &str, federation: &str, index: usize) -> Result<Self> {
        let (rti, counts) = (Ambassador::new(Edition::Ieee2010), Arc::<Counts>::default());
        let heard = counts.clone();
        let count = move |_: &Ambassador, callback: &Callback| {
            match callback {
                Callback::ReflectAttributeValues { .. } | Callback::ReceiveInteraction { .. } => {
                    &heard.messages
                }
                Callback::TimeConstrainedEnabled { .. }
                | Callback::TimeRegulationEnabled { .. }
                | Callback::TimeAdvanceGrant { .. } => &heard.answers,
                _ => return Ok(()),
            }
            .fetch_add(1, Relaxed);
            Ok(())
        };
        rti.connect(count, CallbackModel::Evoked, address)?;
        if index == 0 {
            let model = Module { designator: "steady.fed".into(), content: MODEL.into() };
            rti.create_federation_execution(federation, &[model], None, "")?;
        }
        rti.join_federation_execution(None, "steady", federation, &[])?;
        let (class, event) =
            (rti.get_object_class_handle("Thing")?, rti.get_interaction_class_handle("Event")?);
        let attributes = [rti.get_attribute_handle(class, "A")?, rti.get_attribute_handle(class, "B")?];
        rti.publish_object_class_attributes(class, &attributes)?;
        rti.subscribe_object_class_attributes(class, &attributes[index % 2..], true, "")?;
        rti.publish_interaction_class(event)?;
        rti.subscribe_interaction_class(event, true)?;
        let object = rti.register_object_instance(class, None)?;
        if index.is_multiple_of(3) {
            let dimensions = rti.get_available_dimensions_for_class_attribute(class, attributes[0])?;
            let region = rti.create_region(&dimensions)?;
            rti.set_range_bounds(region, dimensions[0], 0..1)?;
            rti.commit_region_modifications(&[region])?;
            let pair = AttributeRegions { attributes: attributes.into(), regions: vec![region] };
            rti.associate_regions_for_updates(object, &[pair])?;
        }
        let member = Self { rti, counts, attributes, event, object };
        member.rti.enable_asynchronous_delivery()?;
        member.rti.enable_time_constrained()?;
        member.wait(|counts| counts.answers.load(Relaxed) == 1)?;
        member.rti.enable_time_regulation(0.5)?;
        member.wait(|counts| counts.answers.load(Relaxed) == 2)?;
        Ok(member)
    }

    fn wait(&self, is_done: impl Fn(&Counts) -> bool) -> Result<()> {
        let start = Instant::now();
        while !is_done(&self.counts) {
            assert!(start.elapsed() < Duration::from_secs(60), "a callback is missing");
            self.rti.evoke_callback(Duration::from_secs(1))?;
        }
        Ok(())
    }
}

/// Returns how many allocations it took.
fn play(members: &[Member], steps: std::ops::Range<usize>) -> Result<usize> {
    let before = ALLOCATIONS.load(Relaxed);
    for step in steps {
        let time = Time::Float(step as f64);
        for Member { rti, attributes, event, object, .. } in members {
            for time in [None, Some(time.clone())] {
                let values = attributes.map(|attribute| (attribute, &[7; 64][..]));
                rti.update_attribute_values(*object, &values, b"tag", time.clone())?;
                rti.send_interaction(*event, Values::default(), b"tag", time)?;
            }
            rti.time_advance_request(time.clone())?;
        }
        for member in members {
            member.wait(|counts| counts.answers.load(Relaxed) == 2 + step)?;
            member.wait(|counts| counts.messages.load(Relaxed) == 4 * (FEDERATES - 1) * step)?;
        }
    }
    Ok(ALLOCATIONS.load(Relaxed) - before)
}

#[test]
fn the_steady_path_allocates_nothing() -> Result<()> {
    let options = ServerOptions { listen: vec!["127.0.0.1:0".parse().unwrap()], ..ServerOptions::default() };
    let server = Server::bind(options).unwrap().spawn().unwrap();
    let port = server.addresses()[0];
    for address in [port.to_string(), format!("tcp://{port}"), "inproc".to_owned()] {
        let members = (0..FEDERATES).map(|index| Member::join(&address, &address, index));
        let members = members.collect::<Result<Vec<_>>>()?;
        // A rare backlog may still enlarge a pool, so it is enough that some long run needs nothing.
        let mut counts = Vec::with_capacity(60);
        while counts.last() != Some(&0) {
            assert!(counts.len() < counts.capacity(), "on {address}, each run allocated: {counts:?}");
            let first = 1 + counts.len() * STEPS;
            counts.push(play(&members, first..first + STEPS)?);
        }
        assert!(counts[0] > 0, "nothing is being counted");
    }
    Ok(())
}
