package partita.tests;

import java.io.File;
import java.io.ObjectStreamClass;
import java.lang.invoke.MethodType;
import java.lang.reflect.*;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.*;
import java.util.function.Function;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds the jar against tables of the standard's APIs. Every type and member must be there, with the same
 * modifiers, descriptor, generic signature, exceptions and supertypes, and nothing else may be.
 */
public final class ApiCheck {
  private static final int VISIBLE = Modifier.PUBLIC | Modifier.PROTECTED;

  private ApiCheck() {}

  public static void main(String[] tables) throws Exception {
    boolean passed = true;
    for (String table : tables) {
      passed &= check(table);
    }
    System.exit(passed ? 0 : 1);
  }

  private static boolean check(String table) throws Exception {
    List<String> lines = Files.readAllLines(Paths.get(table));
    String root = lines.get(1).substring(0, lines.get(1).indexOf('.', "hla.".length()) + 1);
    Set<String> expected = new TreeSet<>();
    Set<String> found = new TreeSet<>();
    for (String line : lines.subList(1, lines.size())) {
      String[] cell = line.split("\t", -1);
      String fact = expectation(root, cell);
      if (fact != null) {
        expected.add(fact);
      }
      if (cell[2].equals("serialVersionUID")) {
        Check.equal(
            Long.valueOf(cell[8]), ObjectStreamClass.lookup(Class.forName(cell[0])).getSerialVersionUID());
      }
      // Partita ships no authorizer, so that service has no provider.
      if (cell[1].equals("service-file") && !cell[2].contains(".auth.")) {
        Class<?> service = Class.forName(new File(cell[2]).getName());
        Check.that(ServiceLoader.load(service).iterator().hasNext(), cell[2] + " names a provider");
      }
    }
    for (Class<?> type : types(root)) {
      describe(type, found);
    }
    expected.stream().filter(it -> !found.contains(it)).forEach(it -> System.err.println("missing: " + it));
    found.stream().filter(it -> !expected.contains(it)).forEach(it -> System.err.println("extra:   " + it));
    System.err.println(root + "*: " + expected.size() + " types and members in the table");
    return expected.equals(found);
  }

  /** Null for a row that is about behaviour, or about a private member. */
  private static String expectation(String root, String[] cell) {
    if (Arrays.asList("service-file", "default-name", "environment-variable", "properties-file")
            .contains(cell[1])
        || cell[3].startsWith("private")) {
      return null;
    }
    Stream<String> thrown = Stream.of(cell[7].split(",")).filter(name -> !name.isEmpty());
    String exceptions = root.matches("hla.rti(1516)?.") ? "" : "exceptions.";
    boolean isType = cell[2].isEmpty();
    return fact(cell[0], cell[1], cell[2], Stream.of(cell[3].split(" ")), cell[4],
        isType ? sorted(cell[5]) : cell[5],
        thrown.map(name -> name.contains(".") ? name : root + exceptions + name),
        cell[1].equals("constructor") ? "" : sorted(cell[8]));
  }

  private static List<Class<?>> types(String root) throws Exception {
    Class<?> ambassador = Class.forName(root + "RTIambassador");
    List<Class<?>> types = new ArrayList<>();
    try (JarFile jar =
             new JarFile(new File(ambassador.getProtectionDomain().getCodeSource().getLocation().toURI()))) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName().replace('/', '.');
        if (name.startsWith(root) && name.endsWith(".class")) {
          types.add(Class.forName(name.substring(0, name.length() - ".class".length())));
        }
      }
    }
    return types;
  }

  private static void describe(Class<?> type, Set<String> facts) throws Exception {
    String name = type.getName();
    String kind = type.isEnum() ? "enum" : type.isInterface() ? "interface" : "class";
    Type parent = type.isInterface() ? Object.class : type.getGenericSuperclass();
    String generic =
        variables(type) + signature(parent) + join(type.getGenericInterfaces(), ApiCheck::signature);
    Stream<Class<?>> parents =
        Stream.concat(Stream.of(type.getSuperclass()), Stream.of(type.getInterfaces()));
    String supertypes = parents.filter(it -> it != null && it != Object.class)
                            .map(Class::getName)
                            .collect(Collectors.joining(","));
    facts.add(fact(name, kind, "", modifiers(type.getModifiers() & ~Modifier.INTERFACE), "",
        generic.contains("<") ? sorted(generic) : "", Stream.empty(), sorted(supertypes)));

    for (Field field : type.getDeclaredFields()) {
      String descriptor = signature(field.getType());
      if (field.isEnumConstant()) {
        String ordinal = String.valueOf(((Enum<?>) field.get(null)).ordinal());
        facts.add(fact(
            name, "enum-constant", field.getName(), Stream.empty(), descriptor, "", Stream.empty(), ordinal));
      } else if ((field.getModifiers() & VISIBLE) != 0) {
        boolean isConstant =
            Modifier.isStatic(field.getModifiers()) && Modifier.isFinal(field.getModifiers());
        Object constant = isConstant ? field.get(null) : null;
        String value = constant instanceof String ? "\"" + constant + "\""
            : constant instanceof Number          ? constant.toString()
                                                  : "";
        String signature = signature(field.getGenericType());
        facts.add(fact(name, "field", field.getName(), modifiers(field.getModifiers()), descriptor,
            signature.equals(descriptor) ? "" : signature, Stream.empty(), value));
      }
    }
    Stream.concat(Stream.of(type.getDeclaredConstructors()), Stream.of(type.getDeclaredMethods()))
        .filter(member -> (member.getModifiers() & VISIBLE) != 0)
        .forEach(member -> facts.add(describe(member)));
  }

  private static String describe(Executable member) {
    Method method = member instanceof Method ? (Method) member : null;
    String descriptor =
        MethodType
            .methodType(method == null ? void.class : method.getReturnType(), member.getParameterTypes())
            .toMethodDescriptorString();
    String generic = variables(member) + "(" + join(member.getGenericParameterTypes(), ApiCheck::signature)
        + ")" + signature(method == null ? void.class : method.getGenericReturnType());
    Stream<String> others =
        Stream.of(member.isVarArgs() ? "varargs" : "", method != null && method.isBridge() ? "bridge" : "",
            method != null && method.isDefault() ? "default" : "");
    return fact(member.getDeclaringClass().getName(), method == null ? "constructor" : "method",
        method == null ? "<init>" : method.getName(),
        Stream.concat(modifiers(member.getModifiers() & Modifier.methodModifiers()), others), descriptor,
        generic.equals(descriptor) ? "" : generic, Stream.of(member.getExceptionTypes()).map(Class::getName),
        "");
  }

  private static String fact(String type, String kind, String name, Stream<String> modifiers,
      String descriptor, String generic, Stream<String> thrown, String last) {
    Set<String> flags = modifiers.filter(it -> !it.isEmpty()).collect(Collectors.toCollection(TreeSet::new));
    Set<String> exceptions = thrown.collect(Collectors.toCollection(TreeSet::new));
    return String.join(
        " ", type, kind, name, flags.toString(), descriptor, generic, exceptions.toString(), last);
  }

  /** The order of a type's interfaces makes no difference to a federate. */
  private static String sorted(String list) {
    return Stream.of(list.split(",|(?<=;)(?=Ljava/(io|lang)/)")).sorted().collect(Collectors.joining(","));
  }

  private static Stream<String> modifiers(int bits) {
    return Stream.of(Modifier.toString(bits).split(" "));
  }

  private static String variables(GenericDeclaration declaration) {
    Function<Type, String> bound = type -> {
      Class<?> raw =
          (Class<?>) (type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type);
      return (raw.isInterface() ? "::" : ":") + signature(type);
    };
    String all = join(declaration.getTypeParameters(), it -> it.getName() + join(it.getBounds(), bound));
    return all.isEmpty() ? "" : "<" + all + ">";
  }

  /** A type as a class file's Signature attribute has it. */
  private static String signature(Type type) {
    if (type instanceof Class) {
      return MethodType.methodType((Class<?>) type).toMethodDescriptorString().substring("()".length());
    } else if (type instanceof ParameterizedType) {
      ParameterizedType applied = (ParameterizedType) type;
      String arguments = join(applied.getActualTypeArguments(), ApiCheck::signature);
      return signature(applied.getRawType()).replace(";", "<" + arguments + ">;");
    } else if (type instanceof GenericArrayType) {
      return "[" + signature(((GenericArrayType) type).getGenericComponentType());
    } else if (type instanceof TypeVariable) {
      return "T" + type.getTypeName() + ";";
    }
    return type.getTypeName().equals("?") ? "*" : type.getTypeName();
  }

  private static <T> String join(T[] items, Function<? super T, String> text) {
    return Stream.of(items).map(text).collect(Collectors.joining());
  }
}
