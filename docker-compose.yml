# The scaled-out shape. docs/operations.md says what to put in .env.
name: forkless

x-settings: &settings
  DATABASE_URL: postgresql://forkless:${POSTGRES_PASSWORD:-forkless}@postgres/forkless
  REDIS_URL: redis://redis:6379
  FORKLESS_S3_BUCKET: forkless
  FORKLESS_S3_ENDPOINT: http://s3:8333
  AWS_REGION: us-east-1
  AWS_ACCESS_KEY_ID: forkless
  AWS_SECRET_ACCESS_KEY: ${S3_SECRET:-forkless}
  # With HTTPS_PROXY or HTTP_PROXY in .env, the store is still reached directly.
  NO_PROXY: s3,${NO_PROXY:-}
  FORKLESS_API_URL: http://api:8080
  FORKLESS_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16

x-forkless: &forkless
  build: .
  image: forkless
  restart: unless-stopped
  init: true
  stop_grace_period: 30s
  env_file:
    - { path: .env, required: false }
  environment: *settings
  # Holds the generated secret, when .env gives no FORKLESS_SECRET.
  volumes: [data:/data]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
    bucket: { condition: service_completed_successfully }

services:
  api:
    <<: *forkless
    command: [serve, api]
    deploy: { replicas: 2 }

  worker:
    <<: *forkless
    command: [serve, worker]
    deploy: { replicas: 2 }
    environment:
      <<: *settings
      FORKLESS_WORKER_PORT: '8080'

  dashboard:
    <<: *forkless
    command: [serve, dashboard]
    environment:
      <<: *settings
      HEALTH_URL: http://127.0.0.1:3000/healthz
    ports: ['127.0.0.1:3000:3000']

  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    configs:
      - { source: proxy, target: /etc/nginx/conf.d/default.conf }
    ports: ['127.0.0.1:8080:8080']
    depends_on:
      api: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -qO-, 'http://127.0.0.1:8080/healthz']
      interval: 10s

  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: forkless
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-forkless}
    volumes: [postgres:/var/lib/postgresql]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, forkless]
      interval: 5s

  redis:
    image: valkey/valkey:9
    restart: unless-stopped
    command: [valkey-server, --maxmemory-policy, noeviction]
    volumes: [redis:/data]
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 5s

  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: [server, -s3, -ip=s3, -ip.bind=0.0.0.0, -master.telemetry=false, -master.volumeSizeLimitMB=1024]
    environment:
      AWS_ACCESS_KEY_ID: forkless
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET:-forkless}
    volumes: [s3:/data]
    healthcheck:
      test: [CMD, wget, -qO-, 'http://127.0.0.1:8333/healthz']
      interval: 5s
      start_period: 30s

  bucket:
    image: chrislusf/seaweedfs:4.18
    entrypoint:
      - sh
      - -c
      - >-
        echo s3.bucket.list | weed shell -master=s3:9333 | grep -q forkless ||
        echo s3.bucket.create -name forkless | weed shell -master=s3:9333
    depends_on:
      s3: { condition: service_healthy }

configs:
  proxy:
    # Its access log is off, since archive paths are signed.
    content: |
      server {
        listen 8080;
        access_log off;
        resolver 127.0.0.11 valid=5s;
        set $$api http://api:8080;
        location / {
          proxy_pass $$api;
          proxy_http_version 1.1;
          proxy_read_timeout 180s;
          proxy_set_header Host $$http_host;
          proxy_set_header X-Forwarded-For $$remote_addr;
        }
      }

volumes:
  data:
  postgres:
  redis:
  s3:
