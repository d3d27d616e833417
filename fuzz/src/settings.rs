//! Settings strings. They are only read: no address is looked up or dialled.

use partita::fuzzing::read_address;

pub fn run(input: &[u8]) {
    if let Some(address) = read_address(&String::from_utf8_lossy(input)) {
        assert_eq!(read_address(&address), Some(address));
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let settings = [
        "local",
        "thread://",
        "tls://[::1]:2/",
        "rti://localhost:14321?timeout=5",
        "[::1%lo]",
        "# old\ncrcHost = localhost\\ncrcPort=4000; other=a,b",
        "crcAddress=tcp://localhost:4000",
        ";; old\n(setqb RTI_tcpPort 4000) (setqb RTI_tcpForwarderAddr \"localhost\")",
    ];
    settings.map(Vec::from).into()
}
