//! The driver for the Rust API.

use std::sync::Arc;

use partita::{
    Ambassador, Call, Callback, CallbackModel, Edition, IntoOwned, List, Module, Reply, Result, read_mim,
    read_modules, seconds,
};

use super::host::without_api;
use super::{Api, Installation, Sink, host, outcome};
use crate::protocol::{Outcome, Request};

pub fn serve(_: &Installation, edition: Edition) -> anyhow::Result<()> {
    host(move |sink| Ok(Arc::new(RustApi { rti: Ambassador::new(edition), sink })))
}

struct RustApi {
    rti: Ambassador,
    sink: Sink,
}

impl Api for RustApi {
    fn perform(&self, request: &Request) -> Outcome {
        let rti = &self.rti;
        let result = match request {
            Request::Connect { settings, immediate } => self.connect(settings, *immediate).map(Reply::from),
            Request::Disconnect {} => rti.disconnect().map(Reply::from),
            Request::EvokeCallback { seconds: wait } => rti.evoke_callback(seconds(*wait)).map(Reply::from),
            Request::EvokeMultipleCallbacks { minimum, maximum } => {
                rti.evoke_multiple_callbacks(seconds(*minimum), seconds(*maximum)).map(Reply::from)
            }
            Request::EnableCallbacks {} => rti.enable_callbacks().map(Reply::from),
            Request::DisableCallbacks {} => rti.disable_callbacks().map(Reply::from),
            Request::Call(call) => self.call(call.clone()),
            other => return without_api(other),
        };
        outcome(result, rti.edition())
    }
}

impl RustApi {
    fn connect(&self, settings: &str, immediate: bool) -> Result<()> {
        let sink = self.sink.clone();
        let handler = move |_: &Ambassador, callback: &Callback| {
            sink.invoked(callback.clone().into_owned());
            Ok(())
        };
        let model = if immediate { CallbackModel::Immediate } else { CallbackModel::Evoked };
        self.rti.connect(handler, model, settings).map(drop)
    }

    fn call(&self, mut call: Call) -> Result<Reply> {
        let read = |modules: &List<Module>| read_modules(modules.iter().map(|module| &module.designator));
        if let Call::CreateFederationExecution { modules, .. }
        | Call::JoinFederationExecution { modules, .. } = &mut call
        {
            *modules = read(modules)?.into();
        }
        if let Call::CreateFederationExecution { mim: Some(mim), .. } = &mut call {
            *mim = read_mim(&mim.designator)?;
        }
        self.rti.call(&call)
    }
}
