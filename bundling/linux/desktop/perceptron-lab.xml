<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-perceptron">
    <comment>Perceptron Lab experiment</comment>
    <comment xml:lang="zh_CN">感知机实验</comment>
    <sub-class-of type="application/json"/>
    <icon name="perceptron-lab"/>
    <glob pattern="*.perceptron"/>
  </mime-type>
</mime-info>
