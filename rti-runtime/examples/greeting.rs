//! Two federates in one process: one sends an interaction, and the other prints it.

use std::time::Duration;

use partita::{
    Ambassador, Callback, CallbackModel, Edition, FederateAmbassador, Module, ResignAction, Result,
};

const FOM: &str = r#"<objectModel xmlns="http://standards.ieee.org/IEEE1516-2010">
  <interactions><interactionClass><name>HLAinteractionRoot</name>
    <interactionClass><name>Greeting</name>
      <transportation>HLAreliable</transportation><order>Receive</order>
      <parameter><name>Text</name><dataType>HLAopaqueData</dataType></parameter>
    </interactionClass>
  </interactionClass></interactions>
</objectModel>"#;

struct Printer;

impl FederateAmbassador for Printer {
    fn callback(&mut self, rti: &Ambassador, callback: &Callback) -> Result<()> {
        if let Callback::ReceiveInteraction { class, values, .. } = callback {
            for (parameter, value) in values.iter() {
                println!("{}: {}", rti.get_parameter_name(*class, parameter)?, value.escape_ascii());
            }
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let [speaker, listener] = [Ambassador::new(Edition::Ieee2025), Ambassador::new(Edition::Ieee2025)];
    speaker.connect(Printer, CallbackModel::Evoked, "inproc")?;
    listener.connect(Printer, CallbackModel::Evoked, "inproc")?;

    let fom = Module { designator: "greeting.xml".into(), content: FOM.into() };
    speaker.create_federation_execution("Greetings", &[fom], None, "HLAfloat64Time")?;
    speaker.join_federation_execution(None, "speaker", "Greetings", &[])?;
    listener.join_federation_execution(None, "listener", "Greetings", &[])?;

    let greeting = speaker.get_interaction_class_handle("Greeting")?;
    let text = speaker.get_parameter_handle(greeting, "Text")?;
    speaker.publish_interaction_class(greeting)?;
    listener.subscribe_interaction_class(greeting, true)?;

    speaker.send_interaction(greeting, &[(text, b"hello".as_slice())], b"", None)?;
    listener.evoke_callback(Duration::from_secs(1))?;

    speaker.resign_federation_execution(ResignAction::NoAction)?;
    listener.resign_federation_execution(ResignAction::NoAction)?;
    speaker.destroy_federation_execution("Greetings")
}
