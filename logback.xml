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
    <rollingPolicy class="ch.qos.logback.core.rolling.SizeAndTimeBasedRollingPolicy">
      <fileNamePattern>gpupass.%d.%i.log</fileNamePattern>
      <maxFileSize>10MB</maxFileSize>
      <maxHistory>7</maxHistory>
      <totalSizeCap>100MB</totalSizeCap>
    </rollingPolicy>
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
