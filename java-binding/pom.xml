<?xml version="1.0" encoding="UTF-8"?>
<!-- Describes the jar to Maven and Gradle. `cargo xtask stage` builds it, and fills in the version. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>partita</groupId>
  <artifactId>partita</artifactId>
  <version>${revision}</version>
  <packaging>jar</packaging>
  <name>Partita</name>
  <description>An HLA Run-Time Infrastructure with the Java APIs of IEEE 1516.1-2010 and 1516.1-2025</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
    </license>
  </licenses>
</project>
