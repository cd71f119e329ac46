<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-flyaway">
    <comment>Flyaway project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="flyaway"/>
    <glob pattern="*.flyaway"/>
  </mime-type>
</mime-info>
