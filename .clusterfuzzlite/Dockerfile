# The default image's GLib is too old.
FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y pkg-config libglib2.0-dev libgmp-dev libmpfr-dev libjansson-dev zip
COPY . $SRC/floatspec
WORKDIR $SRC/floatspec
COPY .clusterfuzzlite/build.sh $SRC/
