# PostgreSQL and Redis for one organisation. docs/server.md has the steps.
name: changgu

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    command: postgres -c config_file=/etc/changgu/postgresql.conf
    environment:
      POSTGRES_PASSWORD: ${SUPERUSER_PASSWORD:?}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --data-checksums
      OWNER_PASSWORD: ${OWNER_PASSWORD:?}
    ports: ['${LISTEN_ON:-127.0.0.1}:5432:5432']
    volumes:
      - data:/var/lib/postgresql/data
      - ./postgresql.conf:/etc/changgu/postgresql.conf:ro
      - ./pg_hba.conf:/etc/changgu/pg_hba.conf:ro
      - ./create-database.sql:/docker-entrypoint-initdb.d/create-database.sql:ro
      - ./tls:/etc/changgu/tls:ro
    shm_size: 256mb
    # Being killed in the middle of shutting down would cost a recovery.
    stop_grace_period: 5m
    healthcheck:
      # Over TCP, which the server that runs the first set-up does not listen on.
      test: pg_isready --quiet --host 127.0.0.1
      interval: 5s
      retries: 12
      # Replaying the log after a crash takes minutes, and a restart begins it again.
      start_period: 30m

  redis:
    image: redis:7
    restart: unless-stopped
    depends_on:
      postgres: { condition: service_healthy }
    command: [redis-server, /etc/changgu/redis.conf, --requirepass, '${REDIS_PASSWORD:?}']
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    ports: ['${LISTEN_ON:-127.0.0.1}:6379:6379']
    volumes:
      - ./redis.conf:/etc/changgu/redis.conf:ro
      - ./tls:/etc/changgu/tls:ro
    healthcheck:
      test: redis-cli --tls --cacert /etc/changgu/tls/ca.crt ping | grep -q PONG
      interval: 10s

volumes:
  data:
