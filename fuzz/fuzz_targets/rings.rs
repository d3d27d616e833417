#![cfg_attr(fuzzing, no_main)]

partita_fuzz::target!(rings);
