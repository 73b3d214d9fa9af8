cmake_minimum_required(VERSION 3.22)
project(greencts-adapter-@NAME@ LANGUAGES C)

# The hint is the GreenCTS that wrote this file; -DGreenCTS_ROOT=DIR chooses another.
find_package(GreenCTS @VERSION@ REQUIRED HINTS "@PREFIX@")

greencts_adapter(@NAME@ adapter.c CONTRACT @NAME@.json)

enable_testing()
greencts_add_conformance(@NAME@ ADAPTER greencts-adapter-@NAME@)
