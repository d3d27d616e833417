// What the console's paths answer.

/** A custom time type gives its own description. */
type Moment = number | string;

interface Server {
  version: string;
  /** Null while the default server is not running. */
  federations: { name: string; federates: number }[] | null;
}

interface Activity {
  updates_sent: number;
  reflections_received: number;
  interactions_sent: number;
  interactions_received: number;
  waiting_callbacks: number;
  held_messages: number;
}

interface Federate {
  name: string;
  handle: number;
  type: string;
  edition: string;
  host: string;
  regulating: boolean;
  constrained: boolean;
  time: Moment;
  lookahead: Moment | null;
  request: { service: string; time: Moment } | null;
  seconds_in_state: number;
  holds_back: boolean;
  held_back_by: string[];
  queued_messages: number;
  responding: boolean;
  activity: Activity | null;
}

interface Federation {
  name: string;
  time_implementation: string;
  modules: string[];
  objects: number;
  federates: Federate[];
}

interface Finding {
  kind: string;
  culprits: string[];
  affected: string[];
  seconds: number | null;
  text: string;
}

interface Health {
  status: Federation;
  waits: Finding[];
}

interface Declarant {
  federate: string;
  attributes: string[];
  regions: number;
  directed: boolean;
}

interface ClassUse {
  name: string;
  instances: number | null;
  sent: number;
  publishers: Declarant[];
  subscribers: Declarant[];
}

type NamedValue = [name: string, value: string];

interface Page<Row> {
  classes: [name: string, count: number][];
  matching: number;
  page: number;
  pages: number;
  skipped: number;
  rows: Row[];
}

interface ObjectRow {
  handle: number;
  name: string;
  class: string;
  registrar: string;
  updates: number;
  values: NamedValue[];
}

interface ObjectDetail {
  name: string;
  class: string;
  attributes: { name: string; type: string | null; value: string | null; owner: string | null; receivers: string[] }[];
}

interface InteractionRow {
  seen: number;
  class: string;
  sender: string;
  target: string | null;
  time: string | null;
  tag: string | null;
  values: NamedValue[];
}

interface Delivery {
  order: string;
  transportation: string;
  dimensions: string[];
}

interface ModelClass {
  name: string;
  members: { name: string; type: string | null; delivery?: Delivery }[];
  delivery?: Delivery;
}

interface Field {
  name: string;
  data_type: string;
}

/** Each kind of data type has some of these, and some properties that are plain text. */
interface TypeProperties {
  fields?: Field[];
  discriminant?: Field;
  alternatives?: Record<string, Field>;
  enumerators?: Record<string, string[]>;
}

interface Model {
  objects: ModelClass[];
  interactions: ModelClass[];
  dimensions: { name: string; upper_bound: string }[];
  types: [name: string, byKind: Record<string, TypeProperties>][];
}

interface Answers {
  federations: Server;
  status: Health;
  gaps: Finding[];
  classes: ClassUse[];
  objects: Page<ObjectRow>;
  object: ObjectDetail | null;
  interactions: Page<InteractionRow>;
  model: Model;
  "request-values": null;
}

/** The part of the page's address after the `#`. */
type Place = Partial<Record<"federation" | "view" | "class" | "text" | "page" | "object" | "item" | "paused", string>>;

type Content = Node | string | number | false | null | undefined | Content[];
