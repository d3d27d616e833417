use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use crossbeam::channel::{bounded, unbounded};
use parking_lot::Mutex;
use partita::CallbackModel::{Evoked, Immediate};
use partita::*;

use crate::on_every_link;
use crate::support::*;

on_every_link!(
    a_callback_may_invoke_services,
    callbacks_run_one_at_a_time,
    disabled_callbacks_are_kept,
    the_next_connection_has_callbacks_enabled,
    disconnecting_ends_an_evoke_on_another_thread,
);

/// A handler that sees only the tags of interactions.
fn on_letter(
    mut react: impl FnMut(&Ambassador, &[u8]) -> Result<()> + Send + 'static,
) -> impl FederateAmbassador {
    move |rti: &Ambassador, callback: &Callback| match callback {
        Callback::ReceiveInteraction { tag, .. } => react(rti, tag),
        _ => Ok(()),
    }
}

fn a_callback_may_invoke_services(link: Link) {
    let execution = Execution::new(link);
    let echo = on_letter(|rti, tag| {
        rti.list_federation_executions()?;
        post(rti, tag)
    });
    let echo = execution.join_with("echo", Immediate, echo);
    subscribe(&echo);
    let caller = execution.subscriber("caller");
    for number in 0..200 {
        post(&caller, &numbered(number, 8)).unwrap();
        echo.list_federation_executions().unwrap();
        assert_eq!(caller.letter(), numbered(number, 8));
    }
}

fn callbacks_run_one_at_a_time(link: Link) {
    const COUNT: usize = 2000;
    let execution = Execution::new(link);
    let delivered = Arc::new(AtomicUsize::new(0));
    let counter = delivered.clone();
    let handler = on_letter(move |_, tag| {
        let number = counter.load(Ordering::SeqCst);
        assert_eq!(tag, numbered(number, 8));
        thread::yield_now();
        counter.store(number + 1, Ordering::SeqCst);
        Ok(())
    });
    let (receiver, sender) = (execution.join_with("receiver", Evoked, handler), execution.join("sender"));
    subscribe(&receiver);
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                while delivered.load(Ordering::SeqCst) < COUNT {
                    receiver.evoke_callback(Duration::from_millis(20)).unwrap();
                }
            });
        }
        (0..COUNT).for_each(|number| post(&sender, &numbered(number, 8)).unwrap());
    });
    assert_eq!(delivered.load(Ordering::SeqCst), COUNT);
}

fn disabled_callbacks_are_kept(link: Link) {
    let execution = Execution::new(link);
    for model in [Evoked, Immediate] {
        let member = execution.join_as("member", model);
        member.disable_callbacks().unwrap();
        member.list_federation_executions().unwrap();
        assert!(!member.evoke_multiple_callbacks(Duration::from_millis(5), PATIENCE).unwrap());
        assert!(
            !member.callbacks.try_iter().any(|it| matches!(it, Callback::ReportFederationExecutions { .. }))
        );
        member.enable_callbacks().unwrap();
        member
            .expect(|callback| matches!(callback, Callback::ReportFederationExecutions { .. }).then_some(()));
    }
}

fn the_next_connection_has_callbacks_enabled(link: Link) {
    let execution = Execution::new(link);
    let rti = Ambassador::new(Edition::Ieee2010);
    for _ in 0..2 {
        let (report, reports) = unbounded();
        let handler = move |_: &Ambassador, callback: &Callback| {
            report.send(callback.name()).unwrap();
            Ok(())
        };
        rti.connect(handler, Immediate, execution.address.clone()).unwrap();
        rti.list_federation_executions().unwrap();
        assert_eq!(reports.recv_timeout(PATIENCE), Ok("ReportFederationExecutions"));
        rti.disable_callbacks().unwrap();
        rti.disconnect().unwrap();
    }
}

fn disconnecting_ends_an_evoke_on_another_thread(link: Link) {
    let execution = Execution::new(link);
    let (report, reports) = unbounded();
    let handler = move |_: &Ambassador, _: &Callback| {
        report.send(()).unwrap();
        Ok(())
    };
    let rti = Ambassador::new(Edition::Ieee2010);
    rti.connect(handler, Evoked, execution.address.clone()).unwrap();
    thread::scope(|scope| {
        let evoker = scope.spawn(|| rti.evoke_multiple_callbacks(Duration::MAX, Duration::MAX));
        rti.list_federation_executions().unwrap();
        reports.recv().unwrap();
        rti.disconnect().unwrap();
        assert!(reports.try_recv().unwrap_err().is_disconnected(), "the handler has been dropped");
        assert_eq!(evoker.join().unwrap(), Ok(false));
    });
}

#[test]
fn evoking_says_whether_more_are_ready() {
    let member = Execution::new(Link::InProcess).join("member");
    member.evoke_multiple_callbacks(Duration::ZERO, PATIENCE).unwrap();
    member.callbacks.try_iter().for_each(drop);
    (0..4).for_each(|_| member.list_federation_executions().unwrap());
    assert!(member.evoke_callback(Duration::ZERO).unwrap());
    assert!(member.evoke_multiple_callbacks(Duration::ZERO, Duration::ZERO).unwrap());
    assert_eq!(member.callbacks.len(), 2);
    assert!(!member.evoke_multiple_callbacks(Duration::ZERO, PATIENCE).unwrap());
    assert!(!member.evoke_callback(Duration::ZERO).unwrap());
    assert_eq!(member.callbacks.len(), 4);
}

#[test]
fn some_services_are_not_allowed_from_a_callback() {
    let execution = Execution::new(Link::InProcess);
    let sender = execution.join("sender");
    for model in [Evoked, Immediate] {
        let (report, reports) = bounded(1);
        let handler = on_letter(move |rti, _| {
            let outcomes = [
                rti.connect(ignore, Evoked, "inproc").map(drop),
                rti.disconnect(),
                rti.join_federation_execution(None, "type", "execution", &[]).map(drop),
                rti.resign_federation_execution(ResignAction::NoAction),
                rti.evoke_callback(Duration::ZERO).map(drop),
                rti.evoke_multiple_callbacks(Duration::ZERO, Duration::ZERO).map(drop),
            ];
            report.send(outcomes).unwrap();
            Ok(())
        });
        let rti = execution.join_with("receiver", model, handler);
        subscribe(&rti);
        post(&sender, b"").unwrap();
        rti.evoke_multiple_callbacks(Duration::ZERO, PATIENCE).unwrap();
        for outcome in reports.recv_timeout(PATIENCE).unwrap() {
            assert_fails(outcome, ErrorKind::CallNotAllowedFromWithinCallback, "callback");
        }
    }
}

#[test]
fn a_callback_that_fails_or_panics_leaves_the_ambassador_usable() {
    let execution = Execution::new(Link::InProcess);
    let sender = execution.join("sender");
    for model in [Evoked, Immediate] {
        let (report, reports) = bounded(1);
        let handler = on_letter(move |_, tag| match tag {
            b"fail" => Err(Error::new(ErrorKind::FederateInternalError, "out of fuel")),
            b"panic" => panic::resume_unwind(Box::new(())),
            _ => report.send(tag.to_vec()).map_err(|_| unreachable!()),
        });
        let rti = execution.join_with("receiver", model, handler);
        subscribe(&rti);
        [&b"fail"[..], b"panic", b"fine"].into_iter().for_each(|tag| post(&sender, tag).unwrap());
        if model == Evoked {
            let evoke = || rti.evoke_multiple_callbacks(Duration::ZERO, PATIENCE);
            assert_fails(evoke(), ErrorKind::RtiInternalError, "out of fuel");
            assert!(panic::catch_unwind(AssertUnwindSafe(evoke)).is_err());
            evoke().unwrap();
        }
        assert_eq!(reports.recv_timeout(PATIENCE).unwrap(), b"fine");
    }
}

#[test]
fn a_callback_may_drop_its_own_ambassador() {
    let execution = Execution::new(Link::SharedMemory);
    let (home, dropped) = (Arc::new(Mutex::new(None)), Arc::new(AtomicBool::new(false)));
    let (report, reports) = bounded::<()>(0);
    let (own, flag) = (home.clone(), dropped.clone());
    let handler = on_letter(move |rti, _| {
        let _keep = &report;
        drop(own.lock().take());
        flag.store(!rti.is_connected(), Ordering::SeqCst);
        Ok(())
    });
    let rti = execution.join_with("receiver", Immediate, handler);
    subscribe(&rti);
    *home.lock() = Some(rti);
    post(&execution.join("sender"), b"").unwrap();
    assert!(reports.recv_timeout(PATIENCE).unwrap_err().is_disconnected());
    assert!(dropped.load(Ordering::SeqCst));
    execution.join("receiver");
}
