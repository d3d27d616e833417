//! The Rust API.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use partita::{Ambassador, Call, Callback, CallbackModel, Edition, Reply};

use super::{Listener, Port};

impl Port for Ambassador {
    fn open(address: &str, model: CallbackModel, listener: Arc<Listener>) -> Result<Self> {
        let mut payload = Vec::new();
        let handler = move |rti: &Ambassador, callback: &Callback| {
            let answer = listener.hear(callback);
            if answer != 0 {
                let interaction = &listener.interactions.read()[0];
                rti.send_interaction(
                    interaction.class,
                    &interaction.values(&mut payload, answer)[..],
                    b"",
                    None,
                )?;
            }
            Ok(())
        };
        let rti = Ambassador::new(Edition::Ieee2025);
        rti.connect(handler, model, address)?;
        Ok(rti)
    }

    fn close(self) -> Result<()> {
        Ok(self.disconnect()?)
    }

    fn invoke(&mut self, call: &Call) -> Result<Reply> {
        Ok(self.call(call)?)
    }

    #[inline]
    fn post(&mut self, call: &Call, _: bool) -> Result<()> {
        Ok(self.call(call).map(drop)?)
    }

    #[inline]
    fn evoke(&mut self, minimum: Duration, maximum: Option<Duration>) -> Result<()> {
        match maximum {
            Some(maximum) => self.evoke_multiple_callbacks(minimum, maximum)?,
            None => self.evoke_callback(minimum)?,
        };
        Ok(())
    }
}
