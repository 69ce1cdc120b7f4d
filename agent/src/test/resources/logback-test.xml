<!-- For ArchUnit, which logs every class that it reads. The agent's own logging never looks at this file. -->
<configuration>
  <root level="OFF"/>
</configuration>
