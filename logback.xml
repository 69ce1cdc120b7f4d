<?xml version="1.0" encoding="UTF-8"?>
<!--
  How gpupass logs by default. Copy this file, change it, and name your copy:

      -javaagent:gpupass.jar=logback=my-logback.xml

  It sets up the agent's private Logback, and never your program's own logging. The one logger is "gpupass":
  reports and messages are INFO, and warnings are WARN.
-->
<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%msg%n</pattern>
    </encoder>
  </appender>

  <!-- To roll the log to disk, take this appender out of the comment and refer to it below.
  <appender name="file" class="ch.qos.logback.core.rolling.RollingFileAppender">
    <file>gpupass.log</file>
    <rollingPolicy class="ch.qos.logback.core.rolling.FixedWindowRollingPolicy">
      <fileNamePattern>gpupass.%i.log</fileNamePattern>
      <maxIndex>10</maxIndex>
    </rollingPolicy>
    <triggeringPolicy class="ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy">
      <maxFileSize>10MB</maxFileSize>
      <checkIncrement>0</checkIncrement>
    </triggeringPolicy>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{ISO8601} %msg%n</pattern>
    </encoder>
  </appender>
  -->

  <root level="INFO">
    <appender-ref ref="console"/>
  </root>
</configuration>
