package partita.conformance;

import java.util.*;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * JSON as the runner writes it, with no white space. Objects are ordered maps, arrays are lists, and numbers
 * are {@code Long} or {@code Double}.
 */
public final class Json {
  private final String text;
  private int position;

  private Json(String text) {
    this.text = text;
  }

  public static Object parse(String text) {
    return new Json(text).value();
  }

  public static String write(Object value) {
    if (value instanceof String) {
      StringBuilder quoted = new StringBuilder("\"");
      for (char unit : ((String) value).toCharArray()) {
        quoted.append(
            unit < ' ' || unit == '"' || unit == '\\' ? String.format("\\u%04x", (int) unit) : unit);
      }
      return quoted.append('"').toString();
    } else if (value instanceof byte[]) {
      byte[] bytes = (byte[]) value;
      return Arrays.toString(IntStream.range(0, bytes.length).map(index -> bytes[index] & 0xff).toArray());
    } else if (value instanceof Collection) {
      return ((Collection<?>) value).stream().map(Json::write).collect(Collectors.joining(",", "[", "]"));
    } else if (value instanceof Map) {
      return "{" + write(name(value)) + ":" + write(content(value)) + "}";
    }
    return String.valueOf(value);
  }

  /** One of an enumeration's variants, in serde's form. */
  public static Object variant(String name, Object content) {
    return Collections.singletonMap(name, content);
  }

  public static String name(Object variant) {
    return (String) ((Map<?, ?>) variant).keySet().iterator().next();
  }

  public static Object content(Object variant) {
    return ((Map<?, ?>) variant).values().iterator().next();
  }

  public static Object field(Object record, String name) {
    return ((Map<?, ?>) record).get(name);
  }

  /** Serde reads a record from the list of its fields too. */
  public static List<Object> record(Object... fields) {
    return new ArrayList<>(Arrays.asList(fields));
  }

  public static byte[] bytes(Object array) {
    List<?> numbers = (List<?>) array;
    byte[] bytes = new byte[numbers.size()];
    for (int index = 0; index < bytes.length; index++) {
      bytes[index] = ((Number) numbers.get(index)).byteValue();
    }
    return bytes;
  }

  private Object value() {
    if (skip('"')) {
      return string();
    } else if (skip('[')) {
      List<Object> items = new ArrayList<>();
      for (; !skip(']'); skip(',')) {
        items.add(value());
      }
      return items;
    } else if (skip('{')) {
      Map<Object, Object> fields = new LinkedHashMap<>();
      for (; !skip('}'); skip(',')) {
        Object name = value();
        skip(':');
        fields.put(name, value());
      }
      return fields;
    }
    int start = position;
    while (",]}".indexOf(text.charAt(position)) < 0) {
      position++;
    }
    return word(text.substring(start, position));
  }

  private static Object word(String word) {
    if (word.equals("null")) {
      return null;
    } else if (word.equals("true") || word.equals("false")) {
      return Boolean.valueOf(word);
    } else if (word.indexOf('.') >= 0 || word.indexOf('e') >= 0) {
      return Double.valueOf(word);
    }
    return word.startsWith("-") ? Long.parseLong(word) : Long.parseUnsignedLong(word);
  }

  private String string() {
    StringBuilder units = new StringBuilder();
    while (!skip('"')) {
      if (!skip('\\')) {
        units.append(text.charAt(position++));
      } else if (skip('u')) {
        units.append((char) Integer.parseInt(text.substring(position, position += 4), 16));
      } else {
        units.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(position++))));
      }
    }
    return units.toString();
  }

  private boolean skip(char expected) {
    boolean isThere = text.charAt(position) == expected;
    position += isThere ? 1 : 0;
    return isThere;
  }
}
