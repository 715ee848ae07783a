import { Module } from '@nestjs/common';
import { UpstreamsController } from './upstreams.controller';

@Module({ controllers: [UpstreamsController] })
export class UpstreamsModule {}
