FROM node:24-bookworm-slim AS build
WORKDIR /src
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build \
  && mkdir /app \
  && tar -xzf "$(npm pack --ignore-scripts --silent)" -C /app --strip-components=1 \
  && cp package-lock.json .npmrc /app \
  && npm ci --prefix /app --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates git openssh-client \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node /data
COPY --from=build /app /app
RUN ln -s /app/bin/forkless.js /usr/local/bin/forkless
USER node
ENV NODE_ENV=production FORKLESS_DATA_DIR=/data FORKLESS_LISTEN=0.0.0.0 HEALTH_URL=http://127.0.0.1:8080/readyz
VOLUME /data
EXPOSE 8080 3000
HEALTHCHECK --interval=10s --start-period=30s \
  CMD ["node", "-e", "fetch(process.env.HEALTH_URL).then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["forkless"]
CMD ["serve"]
