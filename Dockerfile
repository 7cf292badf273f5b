# The whole club in one image: see docs/operators/container.md.
ARG BASE=debian:trixie-slim

FROM ${BASE} AS system
# PostgreSQL's package would found a cluster. It also brings a compiler for JIT, Perl and locales,
# none of which the club uses.
RUN mkdir -p /etc/postgresql-common/createcluster.d \
    && echo "create_main_cluster = false" > /etc/postgresql-common/createcluster.d/cardclub.conf \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        ca-certificates libnss-wrapper postgresql-17 python3 tini valkey-server \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt /etc/ssl/private/* \
        /usr/lib/*/libLLVM* /usr/lib/*/libz3* /usr/lib/postgresql/*/lib/bitcode \
        /usr/lib/*/libperl* /usr/lib/*/perl /usr/share/perl /usr/share/i18n \
    && useradd --uid 1000 --home-dir /data club \
    && install --directory --mode 1777 /data

# A stage of its own, so that other changes to pyproject.toml install nothing again.
FROM system AS requirements
COPY pyproject.toml /
# The image downloads no programs, so it does without rattler.
RUN python3 -c 'import tomllib; print(*tomllib.load(open("/pyproject.toml", "rb"))["project"]["dependencies"], sep="\n")' \
    | grep -v '^py-rattler' > /requirements.txt

FROM system AS packages
RUN apt-get update && apt-get install --yes --no-install-recommends python3-venv \
    && python3 -m venv /opt/tools && python3 -m venv --without-pip /opt/cardclub/python
WORKDIR /source
COPY constraints.txt docs/deploy/fetch_programs.py ./
RUN /opt/tools/bin/pip install --no-cache-dir --constraint constraints.txt py-rattler \
    && /opt/tools/bin/python fetch_programs.py /opt/cardclub
COPY --from=requirements /requirements.txt ./
RUN /opt/tools/bin/pip --python /opt/cardclub/python/bin/python install --no-cache-dir \
    --constraint constraints.txt --requirement requirements.txt

FROM packages AS wheel
COPY . .
RUN /opt/tools/bin/pip --python /opt/cardclub/python/bin/python install --no-cache-dir --no-deps --no-warn-script-location --root /club .

FROM system
COPY --from=packages /opt/cardclub /opt/cardclub
# The club itself is a layer of its own, so most updates replace only that.
COPY --from=wheel /club/opt/cardclub /opt/cardclub
# TMPDIR is in the volume, so that the root may be read-only.
ENV PATH=/opt/cardclub/python/bin:/opt/cardclub/bin:/usr/lib/postgresql/17/bin:/usr/local/bin:/usr/bin:/bin \
    CARDCLUB_CONTAINER=1 CARDCLUB_HOME=/data HOME=/data TMPDIR=/data PORT=8000 LANG=C.UTF-8
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=5m \
    CMD ["python", "-I", "-S", "-c", "import http.client, os, sys; club = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); club.request('GET', '/healthz'); sys.exit(club.getresponse().status != 200)"]
ENTRYPOINT ["tini", "-s", "--", "cardclub"]
CMD ["up"]
