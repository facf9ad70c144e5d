# Built from the repository's root: docker build -f docker/Dockerfile -t canonry .
FROM python:3.11-slim-trixie AS build

WORKDIR /source
COPY pyproject.toml README.md ./
COPY api api
COPY cypher cypher
COPY graph graph
COPY nlp nlp
COPY play play
RUN python -m venv /opt/canonry && /opt/canonry/bin/pip install --no-cache-dir --disable-pip-version-check .

FROM python:3.11-slim-trixie

# A new named volume takes its owner from the folder that it covers.
RUN groupadd --gid 10001 canonry \
    && useradd --uid 10001 --gid 10001 --no-log-init --no-create-home --home-dir /cache canonry \
    && install -d -o 10001 -g 10001 -m 700 /data /cache
COPY --from=build /opt/canonry /opt/canonry

ENV PATH=/opt/canonry/bin:$PATH \
    CANONRY_HOME=/data \
    CANONRY_CACHE=/cache \
    CANONRY_LOG_TO=stderr \
    CANONRY_LOG_FORMAT=json

USER 10001:10001
WORKDIR /data
VOLUME ["/data", "/cache"]
EXPOSE 8000

# The image has no curl, and a proxy in the environment must not be asked for loopback.
HEALTHCHECK --interval=30s --timeout=10s --start-period=120s --retries=3 \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/health'); raise SystemExit(c.getresponse().status != 200)"]

ENTRYPOINT ["canonry"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
