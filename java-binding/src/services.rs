//! Performs a request from Java. The result is two flags and a value: whether the service may have changed
//! which callbacks are to come, whether it failed, and then the reply or the exception's name and message.

use std::time::Instant;

use partita::*;

use crate::jvm::{Attached, Listener};
use crate::receiver::{self, Allowance, Receiver};
use crate::time;
use crate::wire::{Put, malformed, take};

macro_rules! enumerate_services {
    ($($variant:ident)*) => {
        #[derive(Clone, Copy)]
        enum Service { $($variant),* }

        const SERVICES: &[Service] = &[$(Service::$variant),*];
        /// In the order of their numbers.
        pub const NAMES: &[&str] = &[$(stringify!($variant)),*];
    };
}

/// The services are what the ambassador does by itself, and then the core's table.
macro_rules! define_services {
    ($($(#[$doc:meta])* $group:ident $variant:ident $method:ident
        { $($field:ident: $type:ty),* $(,)? } -> $returned:ty;)*) => {
        enumerate_services! {
            Connect Disconnect EvokeCallback EvokeMultipleCallbacks EnableCallbacks DisableCallbacks Tick
            AddTimeType UseTimeClass
            $($variant)*
        }

        #[inline]
        fn take_call<'a>(service: Service, bytes: &mut &'a [u8]) -> Result<Call<'a>> {
            match service {
                $(Service::$variant => Ok(Call::$variant { $($field: take(bytes)?),* }),)*
                _ => Err(malformed()),
            }
        }
    };
}
for_each_call!(define_services);

/// What a service returned.
pub enum Answer {
    Reply(Reply),
    Connected(Box<ConfigurationResult>),
}

pub struct Outcome {
    pub may_change_callbacks: bool,
    pub result: Result<Answer>,
}

impl Outcome {
    #[inline]
    pub fn of(rti: &Ambassador, mut request: &[u8], attached: Attached) -> Self {
        let mut may_change_callbacks = false;
        let result = perform(rti, &mut request, attached, &mut may_change_callbacks);
        Self { may_change_callbacks, result }
    }

    #[inline]
    pub fn write(&self, edition: Edition, out: &mut Vec<u8>) {
        (self.may_change_callbacks, self.result.is_err()).put(out);
        match &self.result {
            Ok(Answer::Reply(reply)) => reply.put(out),
            Ok(Answer::Connected(result)) => result.put(out),
            Err(error) => (error.kind().name(edition), error.message()).put(out),
        }
    }
}

#[inline]
fn perform(
    rti: &Ambassador,
    bytes: &mut &[u8],
    attached: Attached,
    may_change_callbacks: &mut bool,
) -> Result<Answer> {
    let service = *SERVICES.get(take::<u32>(bytes)? as usize).ok_or_else(malformed)?;
    Ok(Answer::Reply(match service {
        Service::Connect => return connect(rti, bytes, attached),
        Service::Disconnect => rti.disconnect()?.into(),
        Service::EvokeCallback => {
            let minimum = seconds(take(bytes)?);
            receiver::allowing(Allowance::One, || rti.evoke_callback(minimum))?.into()
        }
        Service::EvokeMultipleCallbacks => {
            let (minimum, maximum) = (seconds(take(bytes)?), seconds(take(bytes)?));
            let end = Instant::now().checked_add(maximum.max(minimum));
            let allowance = end.map_or(Allowance::Unlimited, Allowance::Until);
            receiver::allowing(allowance, || rti.evoke_multiple_callbacks(minimum, maximum))?.into()
        }
        Service::Tick => receiver::allowing(Allowance::Unlimited, || rti.tick())?.into(),
        Service::AddTimeType => time::add(take(bytes)?, attached)?.into(),
        Service::UseTimeClass => {
            *may_change_callbacks = true;
            use_time_class(rti, bytes, attached)?.into()
        }
        Service::EnableCallbacks => rti.enable_callbacks()?.into(),
        Service::DisableCallbacks => {
            *may_change_callbacks = true;
            rti.disable_callbacks()?.into()
        }
        _ => {
            let call = take_call(service, bytes)?;
            *may_change_callbacks = !call.keeps_previews();
            rti.call(&call)?
        }
    }))
}

fn connect(rti: &Ambassador, bytes: &mut &[u8], attached: Attached) -> Result<Answer> {
    let model = if take(bytes)? { CallbackModel::Immediate } else { CallbackModel::Evoked };
    let configuration = Configuration {
        name: take(bytes)?,
        address: take(bytes)?,
        additional_settings: take(bytes)?,
        credentials: take(bytes)?,
        wants_producer: take(bytes)?,
        ..Configuration::default()
    };
    Ok(Answer::Connected(rti.connect(Receiver::new(Listener::new(attached)?), model, configuration)?.into()))
}

/// The request has the encoding of the class's final time, and the class's name.
fn use_time_class(rti: &Ambassador, bytes: &mut &[u8], attached: Attached) -> Result<()> {
    let final_time = Time::Custom(CustomValue::new(take::<&[u8]>(bytes)?));
    if !rti.use_time_class(&final_time)? {
        let name: String = take(bytes)?;
        time::add(name.clone(), attached)?;
        rti.use_custom_time(&name);
    }
    Ok(())
}
