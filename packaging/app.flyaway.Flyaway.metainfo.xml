<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.flyaway.Flyaway</id>
  <name>Flyaway</name>
  <summary>Cut hair, fur and other soft edges out of photographs</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Paint a few strokes or a trimap, watch the alpha matte update, and export mattes and cut-outs, one at a time or
      in a batch. Flyaway runs on the processor or on any OpenCL device, and needs no download.
    </p>
  </description>
  <launchable type="desktop-id">flyaway.desktop</launchable>
  <provides>
    <binary>flyaway</binary>
    <binary>flyaway-cli</binary>
    <mediatype>application/x-flyaway</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0" date="2027-01-09"/>
    <release version="0.1.0" date="2027-01-02"/>
  </releases>
</component>
